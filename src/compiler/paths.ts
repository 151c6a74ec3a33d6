export const LAYER_FOLDER = '.sightkick';
export const DEFAULT_CORPUS_FOLDER = '.sightmap';

/** macOS leaves `._name` beside a file on other disks, and Emacs `.#name`; neither is YAML. */
export const isYamlName = (name: string): boolean => /\.ya?ml$/i.test(name) && !/^\.[_#]/.test(name);

export const isSkippedFolder = (name: string, inCorpus: boolean): boolean =>
  name === 'node_modules' ||
  name === '.git' ||
  (inCorpus && ['snapshots', 'review', LAYER_FOLDER].includes(name));

export const joinPath = (folder: string, name: string): string =>
  folder === '' || folder.endsWith('/') ? folder + name : `${folder}/${name}`;

/** The value of `corpus:` as a path from the app folder, unless it is absolute. */
export function resolveCorpusFolder(written: string): string {
  const path = written.trim().replaceAll('\\', '/');
  const root = /^(?:[A-Za-z]:)?\//.exec(path)?.[0] ?? '';
  const segments = root ? [] : [LAYER_FOLDER];
  for (const segment of path.slice(root.length).split('/')) {
    if (segment === '..' && segments.length && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return root + segments.join('/');
}

/** Orders text as its UTF-8 bytes would be. */
export function compareBytes(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

function yamlPathsIn(folder: string, paths: string[], inCorpus: boolean): string[] {
  const prefix = joinPath(folder, '');
  // A corpus is walked depth first, which puts `a/z.yaml` before `a.yaml`.
  const sortKey = (path: string): string => (inCorpus ? path.replaceAll('/', '\0') : path).normalize();
  return paths
    .filter((path) => {
      if (!path.normalize().startsWith(prefix)) return false;
      const names = path.normalize().slice(prefix.length).split('/');
      return isYamlName(names.pop()!) && !names.some((name) => isSkippedFolder(name, inCorpus));
    })
    .sort((a, b) => compareBytes(sortKey(a), sortKey(b)));
}

export const layerPaths = (paths: string[]): string[] => yamlPathsIn(LAYER_FOLDER, paths, false);

export const corpusPaths = (folder: string, paths: string[]): string[] => yamlPathsIn(folder, paths, true);

export const PLAN_FOLDER = `${LAYER_FOLDER}/plans`;
/** Where the reference keeps plans. Other tools use this name too. */
export const OUTER_PLAN_FOLDER = 'plans';
export const PLAN_SUFFIX = '.plan.json';

export const isPlanName = (name: string): boolean => name.endsWith(PLAN_SUFFIX) && !/^\.[_#]/.test(name);

export function isPlanPath(path: string): boolean {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const isInPlace = folder === `${OUTER_PLAN_FOLDER}/` || folder.startsWith(`${PLAN_FOLDER}/`);
  return isInPlace && isPlanName(path.slice(folder.length));
}

/** What `before` and the command line call a plan: its path in its folder, less the suffix. */
export const planNameOf = (path: string): string =>
  (path.startsWith(`${PLAN_FOLDER}/`) ? path.slice(PLAN_FOLDER.length + 1) : path.replace(/^.*\//, ''))
    .replace(/(\.plan)?\.json$/, '')
    .normalize();
