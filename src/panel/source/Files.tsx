import { FilePlus, Trash2, Undo2 } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import {
  isPlanPath,
  isSkippedFolder,
  isYamlName,
  LAYER_FOLDER,
  PLAN_FOLDER,
  PLAN_SUFFIX,
} from '../../compiler/paths';
import { allDiagnostics } from '../../extension/folder/compile-source';
import { patchFiles } from '../../extension/folder/merge';
import { ask, attempt } from '../state/notices';
import { IconButton } from '../ui/Button';
import { count } from '../ui/count';
import { Dialog, FormFooter } from '../ui/Dialog';
import { ListBox } from '../ui/ListBox';
import { changeFiles, type Source } from './store';

interface Props {
  source: Source;
  path: string | undefined;
  onSelect(path: string): void;
}

const EMPTY_PLAN = '{\n  "version": 1,\n  "steps": []\n}\n';

const topOf = (path: string): string => path.slice(0, path.indexOf('/') + 1);

/** A file that was deleted here is listed until its folder has lost it too. */
export const pathsOf = ({ files, baseline }: Source): string[] =>
  Object.keys({ ...files, ...baseline }).sort();

export function FileList({ source, path, onSelect }: Props): ReactNode {
  const problems = Map.groupBy(allDiagnostics(source.compilation), ({ file }) => file);
  function render(file: string): ReactNode {
    const own = problems.get(file);
    const tone = own?.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
    return (
      <>
        <span className={`ellipsis ${file in source.files ? '' : 'source-deleted'}`} title={file}>
          {file.slice(topOf(file).length)}
        </span>
        {file in source.baseline && (
          <span className="source-edited" role="img" aria-label="edited" title="Differs from the folder" />
        )}
        <span className="spacer" />
        {own && (
          <span className={`chip ${tone}`} title={count(own.length, 'problem')}>
            {own.length}
          </span>
        )}
      </>
    );
  }
  return (
    <div className="source-files pane">
      <ListBox
        label="Files"
        items={pathsOf(source)}
        keyOf={String}
        groupOf={topOf}
        selected={path}
        onSelect={onSelect}
        render={render}
      />
    </div>
  );
}

/** Stands in for the list where the panel is narrow. */
export function FileSelect({ source, path, onSelect }: Props): ReactNode {
  return (
    <select
      className="source-file-select"
      aria-label="File"
      value={path}
      onChange={(e) => onSelect(e.target.value)}
    >
      {Array.from(Map.groupBy(pathsOf(source), topOf), ([top, files]) => (
        <optgroup key={top} label={top}>
          {files.map((file) => (
            <option key={file} value={file}>
              {file.slice(top.length)}
              {file in source.baseline && ' •'}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

/** The compiler must read the file, and the folder must be able to hold it. */
function refusalOf(path: string, source: Source): string | undefined {
  const known = pathsOf(source);
  const folders = [
    ...new Set([
      '.sightkick/',
      '.sightmap/',
      ...known.filter((file) => !isPlanPath(file)).map((file) => file.replace(/[^/]*$/, '')),
    ]),
  ];
  if (!isPlanPath(path) && !folders.some((folder) => path.startsWith(folder)))
    return 'The file must be in .sightkick/ or in the corpus.';
  if (!isPlanPath(path) && !isYamlName(path.split('/').at(-1)!))
    return `The name must end in .yaml, or in ${PLAN_SUFFIX} inside ${PLAN_FOLDER}/.`;
  if (/[\\:*?"<>|]|\/\.{0,2}\//.test(path)) return 'The path holds something that a file’s name cannot.';
  if (
    path
      .split('/')
      .slice(1)
      .some((name) => isSkippedFolder(name, topOf(path) !== `${LAYER_FOLDER}/`))
  )
    return 'Files in that folder are not read.';
  const fold = (text: string): string => text.normalize().toLowerCase();
  return known.some((file) => fold(file) === fold(path))
    ? 'There is already a file of that name.'
    : undefined;
}

function NewFile({ source, path, onSelect, onClose }: Props & { onClose(): void }): ReactNode {
  const [refusal, setRefusal] = useState<string>();
  function create(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const created = String(new FormData(event.currentTarget).get('path')).trim();
    const problem = refusalOf(created, source);
    if (problem) return setRefusal(problem);
    const text = isPlanPath(created) ? EMPTY_PLAN : 'version: 1\n';
    attempt(changeFiles(source.id, (files) => ({ ...files, [created]: text })));
    onSelect(created);
    onClose();
  }
  return (
    <Dialog title="New file" onClose={onClose}>
      <form className="stack" onSubmit={create}>
        <input
          name="path"
          className="mono"
          aria-label="Path"
          defaultValue={topOf(path ?? '.sightkick/')}
          spellCheck={false}
          onFocus={({ target }) => target.setSelectionRange(target.value.length, null)}
        />
        {refusal && <p role="alert">{refusal}</p>}
        <FormFooter submit="Create" onCancel={onClose} />
      </form>
    </Dialog>
  );
}

export function FileButtons(props: Props): ReactNode {
  const { source, path = '' } = props;
  const [isCreating, setCreating] = useState(false);
  const inFolder = source.baseline[path];
  async function replace(verb: string, title: string, detail: string, text: string | null): Promise<void> {
    if (await ask({ title, detail, choices: [verb] })) {
      await changeFiles(source.id, (files) => patchFiles(files, { [path]: text }));
    }
  }
  const discard = (): Promise<void> =>
    replace('Discard', `Discard the edits to ${path}?`, 'It goes back to the folder’s version.', inFolder!);
  const remove = (): Promise<void> =>
    replace('Delete', `Delete ${path}?`, 'A folder keeps its copy until you write to it.', null);
  return (
    <>
      <IconButton icon={FilePlus} label="New file" onClick={() => setCreating(true)} />
      <IconButton
        icon={Undo2}
        label="Discard edits"
        disabled={inFolder == null}
        onClick={() => attempt(discard())}
      />
      <IconButton
        icon={Trash2}
        label="Delete file"
        disabled={!(path in source.files)}
        onClick={() => attempt(remove())}
      />
      {isCreating && <NewFile {...props} onClose={() => setCreating(false)} />}
    </>
  );
}
