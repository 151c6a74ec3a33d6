/** Writes a layer's changed files, and nothing outside its two folders. */
import { lstatSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { isYamlName, LAYER_FOLDER } from '../../compiler/paths';
import type { Compilation, SourceFiles } from '../../compiler/types';
import { writeFile } from '../output';
import { brokenLayer } from '../project/broken';
import { loadProject } from '../project/load';
import { withoutLinks } from '../project/target';
import type { Workbench } from './workbench';

/** A view or a component that is new to the corpus, or that has new properties. */
export interface Added {
  file: string;
  /** A component's has its ancestors' in front. */
  name: string;
  route?: string;
  selector?: string;
  properties?: string[];
}

export function addedBetween(before: Compilation, after: Compilation): Added[] {
  const [old, now] = [before.index(), after.index()];
  const keyOf = ({ view, ancestors, name }: (typeof old.components)[number]): string =>
    JSON.stringify([view, ancestors, name]);
  const known = new Map(old.components.map((one) => [keyOf(one), one.properties.map(({ name }) => name)]));
  const views = now.views.filter(({ name }) => !old.views.some((view) => view.name === name));
  const components = now.components.flatMap((one): Added | [] => {
    const had = known.get(keyOf(one));
    const properties = one.properties.map(({ name }) => name).filter((name) => !had?.includes(name));
    if (had && !properties.length) return [];
    const parent = now.components.find(
      (other) => other.view === one.view && [...other.ancestors, other.name].join() === one.ancestors.join(),
    );
    const selector = one.locators[0]!.slice(parent?.locators[0]!.length).trim();
    return { file: one.position.file, name: [...one.ancestors, one.name].join(' '), selector, properties };
  });
  return [...views.map(({ name, route, position }) => ({ file: position.file, name, route })), ...components];
}

/** Throws unless the path is that of a YAML file in one of the two folders, once links are followed. */
export function placeOf(appFolder: string, corpusFolder: string, file: string): string {
  const path = withoutLinks(resolve(appFolder, file));
  const folders = [join(appFolder, LAYER_FOLDER), resolve(appFolder, corpusFolder)].map(withoutLinks);
  const isInside = folders.some((folder) => path.startsWith(folder + sep));
  // What is still a link leads to nothing yet, and writing to it would make a file anywhere.
  if (!isInside || !isYamlName(path) || lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    throw new Error(`${file} is not a YAML file inside ${LAYER_FOLDER}/ or ${corpusFolder}/`);
  return path;
}

/** Nothing is written unless the whole compiles. Resolves to the compilation. */
export async function save(bench: Workbench, files: SourceFiles): Promise<Compilation> {
  const target = bench.requireFolder();
  const before = bench.requireSource();
  const compilation = bench.compile(files);
  if (!compilation.ir) throw brokenLayer(compilation.diagnostics);
  const changed = Object.keys(files).filter((file) => files[file] !== before.files[file]);
  const paths = changed.map((file) => placeOf(target.path, before.compilation.info.corpusFolder!, file));

  const onDisk = (await loadProject(target)).source?.files;
  const moved = changed.find((file) => !onDisk || onDisk[file] !== before.files[file]);
  if (moved) throw new Error(`${moved} was changed meanwhile, so nothing was written`);
  changed.forEach((file, at) => writeFile(paths[at]!, files[file]!));
  bench.source = { files, compilation };
  // The next command may come before the watcher has seen the save.
  if (changed.length && !bench.isAttached) await bench.session.open!({});
  return compilation;
}
