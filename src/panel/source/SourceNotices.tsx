import type { ReactNode } from 'react';
import { allDiagnostics, CONFLICT } from '../../extension/folder/compile-source';
import { openSource } from '../state/navigation';
import { attempt } from '../state/notices';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { askForAccess, useFolders } from './folders';
import { lacksCorpus } from './linked-corpus';
import { useSource } from './store';
import { exportZip } from './zip';

/** What stands between a layer's files and their folder or the store. Nothing, when all is well. */
export default function SourceNotices({ layerId }: { layerId: string | undefined }): ReactNode {
  const source = useSource(layerId);
  const folder = useFolders((folders) => (layerId ? folders[layerId] : undefined));
  if (!source) return null;
  const conflict = allDiagnostics(source.compilation).find(({ code }) => code === CONFLICT);
  return (
    <>
      {source.saveError && (
        <Banner tone="error" actions={<Button onClick={() => attempt(exportZip(source))}>Export zip</Button>}>
          Your edits are not saved yet, and saving will be tried again: {source.saveError}
        </Banner>
      )}
      {conflict && (
        <Banner tone="warning" actions={<Button onClick={() => openSource(conflict)}>Show conflict</Button>}>
          The same lines of {conflict.file} were changed in two places. Both versions are kept.
        </Banner>
      )}
      {folder?.state === 'lapsed' && (
        <Banner
          tone="info"
          actions={<Button onClick={() => attempt(askForAccess(source.id, 'read'))}>Reconnect</Button>}
        >
          The folder is no longer watched. Reconnect, or drop it here again.
        </Banner>
      )}
      {lacksCorpus(source) && (
        <Banner tone="info">
          If .sightmap is a symbolic link, the browser hides it. Drop the app’s folder here, and then the
          folder that the link leads to.
        </Banner>
      )}
      {folder?.unreadPlans?.[0] && (
        <Banner tone="warning">
          {folder.unreadPlans[0].file} is left out: {folder.unreadPlans[0].message}.
        </Banner>
      )}
      {folder?.problem && <Banner tone="error">The folder could not be read. {folder.problem}</Banner>}
    </>
  );
}
