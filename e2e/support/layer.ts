import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { stringify } from 'yaml';
import { compile } from '../../src/compiler/compile';

/** Compiles source files to what `extension.enable` takes. */
export function layerFromFiles(files, folderName = 'app') {
  const { ir, info, diagnostics } = compile(files, folderName);
  if (!ir) throw new Error(diagnostics.map((d) => `${d.file}:${d.line}: ${d.message}`).join('\n'));
  return { ir, info, source: { folderName, files, baseline: {} } };
}

/** A layer from the top-level keys of both formats. `components` may be short: `{Save: '#save'}`. */
export function layerOf({ name = 'app', components = [], views = [], signals, ...layer }) {
  const list = Array.isArray(components)
    ? components
    : Object.entries(components).map(([name, body]) => ({
        name,
        ...(typeof body === 'string' ? { selector: body } : body),
      }));
  return layerFromFiles({
    '.sightmap/app.yaml': stringify({ version: 1, components: list, views, signals }),
    '.sightkick/tools.yaml': stringify({ version: 1, name, ...layer }),
  });
}

export function layerFromFolder(folder) {
  const paths = ['.sightkick', '.sightmap'].flatMap((root) =>
    readdirSync(join(folder, root), { recursive: true })
      .filter((path) => path.endsWith('.yaml'))
      .map((path) => `${root}/${path}`),
  );
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
  return layerFromFiles(files, basename(folder));
}
