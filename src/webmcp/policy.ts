interface FeaturePolicy {
  features(): string[];
  allowsFeature(name: string): boolean;
}

export const POLICY_MARK = 'sightkick-no-tools';
export const POLICY_REFUSAL = 'its Permissions-Policy forbids "tools"';

/** A browser that knows WebMCP tells of the policy even where it has no `modelContext`, as on plain http. */
export function forbidsTools(): boolean {
  const policy = (document as { featurePolicy?: FeaturePolicy }).featurePolicy;
  if (policy?.features().includes('tools')) return !policy.allowsFeature('tools');
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return Boolean(load?.serverTiming?.some(({ name }) => name === POLICY_MARK));
}
