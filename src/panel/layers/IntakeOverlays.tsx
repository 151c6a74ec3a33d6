import { FolderDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { EmptyState } from '../ui/EmptyState';
import { load, useIntake } from './intake';

function PasteDialog(): ReactNode {
  const [text, setText] = useState('');
  const close = (): void => useIntake.setState({ pasting: false });
  function submit(): void {
    close();
    load(({ loadText }) => loadText(text));
  }
  return (
    <Dialog title="Paste an IR" onClose={close}>
      <textarea
        className="mono paste-box"
        aria-label="IR as JSON"
        placeholder="The JSON that sightkick build prints"
        rows={8}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <footer>
        <Button onClick={close}>Cancel</Button>
        <Button variant="primary" disabled={!text.trim()} onClick={submit}>
          Load
        </Button>
      </footer>
    </Dialog>
  );
}

export function IntakeOverlays(): ReactNode {
  const { dragging, pasting } = useIntake();
  return (
    <>
      {dragging && (
        <div className="drop-overlay pane">
          <EmptyState icon={FolderDown} title="Drop to load">
            An app folder, an IR file or an exported zip
          </EmptyState>
        </div>
      )}
      {pasting && <PasteDialog />}
    </>
  );
}
