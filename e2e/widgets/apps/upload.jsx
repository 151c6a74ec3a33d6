import { Dropzone } from 'dropzone';
import { Button, DropZone, FileTrigger } from 'react-aria-components';
import { useDropzone } from 'react-dropzone';
import { reactApp } from '../support/react';

const read = async (files) => ({
  files: await Promise.all([...files].map(async (file) => `${file.name} ${await file.text()}`)),
});

const reactDropzone = (options, hasInput) =>
  reactApp(({ set }) => {
    const { getRootProps, getInputProps } = useDropzone({
      onDropAccepted: (files) => read(files).then(set),
      ...options,
    });
    return (
      <div {...getRootProps({ id: 'zone' })}>
        {hasInput && <input {...getInputProps()} />}
        Drop files here
      </div>
    );
  });

export const withInput = reactDropzone({ accept: { 'text/plain': ['.txt'] } }, true);
export const dropOnly = reactDropzone({ accept: { 'text/plain': ['.txt'] }, noClick: true });
export const picker = reactDropzone({ useFsAccessApi: true, noDrag: true });

export const ariaButton = reactApp(({ set }) => (
  <FileTrigger allowsMultiple onSelect={(files) => read(files).then(set)}>
    <Button id="zone">Attach</Button>
  </FileTrigger>
));

export const ariaZone = reactApp(({ set }) => (
  <DropZone
    className="zone"
    onDrop={({ items }) =>
      Promise.all(items.map((item) => item.getFile()))
        .then(read)
        .then(set)
    }
  >
    Drop files here
  </DropZone>
));

export function dropzone(root) {
  root.innerHTML = '<div id="zone" class="dropzone" style="cursor: pointer"></div>';
  const zone = new Dropzone('#zone', { url: '/', autoProcessQueue: false });
  zone.on('addedfiles', async () => Object.assign(window.state, await read(zone.files)));
}
