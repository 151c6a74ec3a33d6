/** The property names that the standalone runtime's build may not shorten. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const filesIn = (folder: string, name: RegExp, recursive = false): string[] =>
  readdirSync(folder, { recursive, encoding: 'utf8' })
    .filter((path) => name.test(path) && !path.includes('.test.'))
    .map((path) => join(folder, path));

const matchesIn = (paths: string[], pattern: RegExp): string[] =>
  paths.flatMap(
    (path) =>
      readFileSync(path, 'utf8')
        .replace(/\/\*[^]*?\*\//g, '')
        .match(pattern) ?? [],
  );

export function publicNames(): string[] {
  const platform = filesIn('node_modules/typescript/lib', /^lib\.(es|dom).*\.d\.ts$/);
  const formats = filesIn('src/ir', /^(schema|types|vocabulary)\.ts$/);
  const offered = ['src/runtime/api.ts', 'src/webmcp/model-context.ts', 'src/webmcp/polyfill.ts'];
  const sources = ['engine', 'ir', 'runtime', 'webmcp'].flatMap((name) =>
    filesIn(`src/${name}`, /\.ts$/, true),
  );
  // A name that is written as a string may be used to look a property up, unless it is part of a type.
  const quoted = matchesIn(sources, /(?<!(?:Omit|Pick)<.*|\b[A-Z][a-z]\w*\[.)(?<=')\w+(?=')/g);
  return [...new Set([...matchesIn([...platform, ...formats, ...offered], /\w+/g), ...quoted])];
}
