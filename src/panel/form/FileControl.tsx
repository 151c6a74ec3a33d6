import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FileArgument } from '../../ir/types';
import { attempt } from '../state/notices';
import { IconButton } from '../ui/Button';
import type { ControlProps } from './Control';

function read(file: File): Promise<FileArgument> {
  const { name, type } = file;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name, ...(type && { type }), base64: (reader.result as string).split(',').at(-1) });
    reader.onerror = () => reject(new Error(`${name} cannot be read: ${reader.error!.message}`));
    reader.readAsDataURL(file);
  });
}

/** The browser's own chooser, which also takes a drop. In a list, each choice adds to the files. */
export function FileControl({ id, field, value, onChange }: ControlProps): ReactNode {
  const files = [value ?? []].flat() as FileArgument[];
  const change = (next: FileArgument[]): void => onChange(field.list && next.length ? next : next.at(-1));

  async function add(input: HTMLInputElement): Promise<void> {
    const chosen = [...input.files!];
    input.value = '';
    if (chosen.length) change([...files, ...(await Promise.all(chosen.map(read)))]);
  }

  return (
    <div className="stack file-control">
      <input
        id={id}
        type="file"
        multiple={field.list}
        required={field.required && !files.length}
        aria-describedby={field.description && `${id}-about`}
        onChange={({ target }) => attempt(add(target))}
      />
      {files.map(({ name }, at) => (
        <div key={at} className="row">
          <span className="ellipsis">{name}</span>
          <IconButton icon={X} label={`Remove ${name}`} onClick={() => change(files.toSpliced(at, 1))} />
        </div>
      ))}
    </div>
  );
}
