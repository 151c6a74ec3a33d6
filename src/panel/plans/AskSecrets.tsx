import type { FormEvent, ReactNode } from 'react';
import { Dialog, FormFooter } from '../ui/Dialog';

interface Props {
  names: string[];
  onGive(secrets: Record<string, string>): void;
  onClose(): void;
}

export function AskSecrets({ names, onGive, onClose }: Props): ReactNode {
  function give(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    onGive(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
    onClose();
  }
  return (
    <Dialog title="Secrets for this run" onClose={onClose}>
      <form className="stack" onSubmit={give}>
        <p className="muted">They are not kept. The command line takes them from --param-env.</p>
        {names.map((name) => (
          <label key={name} className="row">
            <code>{name}</code>
            <input className="spacer" name={name} type="password" autoComplete="off" required />
          </label>
        ))}
        <FormFooter submit="Run" onCancel={onClose} />
      </form>
    </Dialog>
  );
}
