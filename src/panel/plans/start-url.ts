import { homeUrl } from '../../compiler/home-url';
import type { Layer } from '../../extension/layer';

/**
 * The corpus's start URL, moved to the inspected site if that is another copy of the app, such as staging.
 * Undefined if the layer is enabled on neither.
 */
export function startUrlOf(
  { info, origins }: Pick<Layer, 'info' | 'origins'>,
  inspected?: string,
): string | undefined {
  const home = URL.parse((info && homeUrl(info)) ?? '');
  const isEnabledHere = inspected !== undefined && origins.includes(inspected);
  const isPartOfApp = info?.views.some(({ url }) => URL.parse(url ?? '')?.origin === inspected);
  if (home && origins.includes(home.origin) && (!isEnabledHere || isPartOfApp)) return home.href;
  return isEnabledHere ? inspected + (home ? home.pathname + home.search + home.hash : '/') : undefined;
}
