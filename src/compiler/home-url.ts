import type { LayerInfo } from './types';

/** The `url` of the view routed `/`, else of the first view that has one. */
export function homeUrl({ views }: LayerInfo): string | undefined {
  const reachable = views.filter(({ url }) => url && /^https?:\/\//i.test(url) && URL.canParse(url));
  return (reachable.find(({ route }) => route === '/') ?? reachable[0])?.url;
}
