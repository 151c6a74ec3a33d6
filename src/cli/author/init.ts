/** Starts a layer in a folder. Whatever is there stays as it is. */
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { newLayer } from '../../authoring/layer';
import { DEFAULT_CORPUS_FOLDER, isYamlName, LAYER_FOLDER } from '../../compiler/paths';
import { isSecretName } from '../../ir/secrets';
import { packagePath } from '../paths';
import { loadProject } from '../project/load';

export interface Started {
  created: string[];
  /** The folders that had YAML in them already. */
  kept: string[];
}

const hasYaml = (folder: string): boolean =>
  existsSync(folder) &&
  readdirSync(folder, { recursive: true }).some((name) => isYamlName(basename(String(name))));

/** A copy in the project's own `node_modules` is in the same place for everyone who checks the project out. */
function schemaLine(appFolder: string, path: string, name: string): string {
  const schema = packagePath(`schemas/${name}.schema.json`);
  const isLocal = !relative(appFolder, schema).startsWith('..');
  const address = isLocal
    ? relative(dirname(path), schema).replaceAll('\\', '/')
    : pathToFileURL(schema).href;
  return `# yaml-language-server: $schema=${address}\n`;
}

/** The files get committed, so what may sign someone in is left out. */
function startAddress(url: string): string {
  const address = new URL(url);
  address.username = address.password = '';
  for (const key of [...address.searchParams.keys()]) if (isSecretName(key)) address.searchParams.delete(key);
  return address.href;
}

export async function startLayer(appFolder: string, url: string): Promise<Started> {
  const hasLayer = hasYaml(join(appFolder, LAYER_FOLDER));
  const named = hasLayer
    ? (await loadProject({ path: appFolder, kind: 'folder' })).info.corpusFolder
    : undefined;
  const corpus = named ?? DEFAULT_CORPUS_FOLDER;
  const kept = [LAYER_FOLDER, corpus].filter((folder) => hasYaml(resolve(appFolder, folder)));
  const created: string[] = [];
  for (const [usual, text] of Object.entries(newLayer(basename(appFolder), startAddress(url), true))) {
    const isLayers = usual.startsWith(LAYER_FOLDER);
    if (kept.includes(isLayers ? LAYER_FOLDER : corpus)) continue;
    const file = isLayers ? usual : corpus + usual.slice(DEFAULT_CORPUS_FOLDER.length);
    const path = resolve(appFolder, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, schemaLine(appFolder, path, isLayers ? 'tool-layer' : 'corpus') + text, {
      flag: 'wx',
    });
    created.push(file);
  }
  return { created, kept };
}
