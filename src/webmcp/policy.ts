interface FeaturePolicy {
  features(): string[];
  allowsFeature(name: string): boolean;
}

export const POLICY_REFUSAL = 'its Permissions-Policy forbids "tools"';

/** A browser that knows WebMCP tells of the policy even where it has no `modelContext`, as on plain http. */
export function forbidsTools(): boolean {
  const policy = (document as { featurePolicy?: FeaturePolicy }).featurePolicy;
  return Boolean(policy?.features().includes('tools') && !policy.allowsFeature('tools'));
}
