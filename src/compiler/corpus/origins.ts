import { quote, type Report } from '../diagnostics/report';
import type { CorpusFile } from '../format/corpus';
import { spanIn } from '../yaml/nodes';
import type { View } from './model';

const originOf = (url = ''): string[] =>
  /^https?:\/\/[^*]+$/i.test(url) && URL.canParse(url) ? [new URL(url).origin] : [];

/** Where the app runs: its declared origins or, if the corpus declares none, those of its example URLs. */
export function originsOf(files: CorpusFile[], views: View[], report: Report): string[] {
  const environments = files.flatMap((file) => file.environments ?? []);
  const declared = [...environments.filter(({ platform }) => (platform?.value ?? 'web') === 'web'), ...files]
    .flatMap(({ origins = [] }) => origins)
    .map(({ value }) => value);
  for (const origin of declared.filter(({ value }) => !/^https?:\/\/[^\s/?#@]+\/?$/i.test(value))) {
    report.warn(
      'origin-invalid',
      spanIn(origin),
      `${quote(origin.value)} is not of the form http(s)://host[:port]`,
    );
  }
  const urls =
    declared.length || environments.length
      ? declared.map(({ value }) => value)
      : [...views.map(({ url }) => url), ...files.map(({ url }) => url?.value)];
  return [...new Set(urls.flatMap((url) => originOf(url)))];
}
