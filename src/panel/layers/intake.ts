import { create } from 'zustand';
import { attempt, dismissNotice } from '../state/notices';

export const useIntake = create(() => ({ dragging: false, pasting: false }));

export function load(start: (loaders: typeof import('./load')) => Promise<void>): void {
  dismissNotice();
  attempt(import('./load').then(start));
}

/** The folder picker of the File System Access API is refused in a DevTools panel; an input is not. */
function choose(
  options: { accept: string } | { webkitdirectory: true },
  onChosen: (files: File[]) => void,
): void {
  const input = Object.assign(document.createElement('input'), { type: 'file' }, options);
  input.onchange = () => onChosen([...input.files!]);
  input.click();
}

export const chooseFolder = (): void =>
  choose({ webkitdirectory: true }, (files) => load(({ loadFolderFiles }) => loadFolderFiles(files)));

export const chooseFile = (): void =>
  choose({ accept: '.json,.zip' }, (files) => load(({ loadFiles }) => loadFiles(files)));

export const askForPaste = (): void => useIntake.setState({ pasting: true });

type DroppedItem = DataTransferItem & { getAsFileSystemHandle(): Promise<FileSystemHandle | null> };

function onDrop({ items, files }: DataTransfer): void {
  // Both can only be asked for during the event.
  const dropped = [...files];
  const handles = Promise.all(
    [...items]
      .filter(({ kind }) => kind === 'file')
      .map((item) => (item as DroppedItem).getAsFileSystemHandle()),
  );
  load(async ({ loadDrop }) =>
    loadDrop(
      (await handles).filter((handle) => handle !== null),
      dropped,
    ),
  );
}

function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes('Files')) return;
  // Otherwise the editor would insert a dropped file's text.
  event.stopPropagation();
  event.preventDefault();
  const left = event.type === 'drop' || (event.type === 'dragleave' && !event.relatedTarget);
  useIntake.setState({ dragging: !left });
  if (event.type === 'drop') onDrop(event.dataTransfer);
}

function onPaste({ target, clipboardData }: ClipboardEvent): void {
  if ((target as Element).closest('input, textarea, [contenteditable], dialog')) return;
  const files = [...clipboardData!.files];
  const text = clipboardData!.getData('text');
  if (files.length) load(({ loadFiles }) => loadFiles(files));
  else if (text.trim()) load(({ loadText }) => loadText(text));
}

/** Takes drops anywhere on the panel, and pastes anywhere outside a field. */
export function acceptLayers(): void {
  for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const)
    addEventListener(type, onDrag, true);
  addEventListener('paste', onPaste);
}
