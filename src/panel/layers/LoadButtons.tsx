import { ClipboardPaste, FileJson, FolderOpen, Plus } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { openBuild } from '../state/navigation';
import { useScriptableOrigin } from '../state/tab';
import { Button } from '../ui/Button';
import { askForPaste, chooseFile, chooseFolder } from './intake';

type Props = ComponentProps<typeof Button>;

export function LoadButtons(props: Props): ReactNode {
  return (
    <>
      <Button {...props} icon={FolderOpen} onClick={chooseFolder}>
        Choose a folder
      </Button>
      <Button {...props} icon={FileJson} onClick={chooseFile}>
        Choose an IR or zip
      </Button>
      <Button {...props} icon={ClipboardPaste} onClick={askForPaste}>
        Paste an IR
      </Button>
    </>
  );
}

export function NewLayerButton(props: Props): ReactNode {
  const origin = useScriptableOrigin();
  return (
    <Button {...props} icon={Plus} disabled={!origin} onClick={() => openBuild({ kind: 'new-layer' })}>
      New layer for this site
    </Button>
  );
}
