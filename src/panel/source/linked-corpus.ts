/** The browser hides symbolic links in a folder, so a corpus that is one has to be dropped by itself. */
import { DEFAULT_CORPUS_FOLDER, LAYER_FOLDER } from '../../compiler/paths';
import { readProject } from '../../compiler/read-project';
import { readLink } from '../../extension/folder/links';
import { currentLayer } from '../state/library';
import { linkFolder } from './folders';
import { folderAt, handleReader } from './readers';
import { openSource, type Source } from './store';

export const lacksCorpus = ({ compilation: { diagnostics, info } }: Source): boolean =>
  info.corpusFolder === DEFAULT_CORPUS_FOLDER &&
  diagnostics.some(({ code }) => code === 'build.corpus-missing');

/** Gives the current layer this folder as its corpus, if it needs one and this is one. Returns its id if so. */
export async function adoptCorpus(folder: FileSystemDirectoryHandle): Promise<string | undefined> {
  const layer = currentLayer();
  const link = layer && (await readLink(layer.id));
  const source = link && (await openSource(link.layerId));
  if (!source || !lacksCorpus(source) || (await folderAt([folder], LAYER_FOLDER))) return undefined;
  const handles = [link.handles[0]!, folder];
  const { files } = await readProject(handleReader(handles));
  if (!Object.keys(files).some((path) => path.startsWith(`${DEFAULT_CORPUS_FOLDER}/`))) return undefined;
  await linkFolder(source.id, handles);
  return source.id;
}
