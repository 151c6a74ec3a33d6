import { lazy, type ReactNode } from 'react';
import { reconnect } from '../layers/site';
import { useCurrentLayer, useLibrary } from '../state/library';
import { openSource, useNavigation } from '../state/navigation';
import { useCurrentSource } from '../state/source';
import { useTab } from '../state/tab';
import { Banner } from '../ui/Banner';
import { Boundary } from '../ui/Boundary';
import { Button } from '../ui/Button';
import { count } from '../ui/count';
import { DiagnosticList } from '../ui/DiagnosticList';

const SourceNotices = lazy(() => import('../source/SourceNotices'));

function CompileErrors(): ReactNode {
  const layer = useCurrentLayer();
  const errors = useCurrentSource()?.compilation.diagnostics.filter(({ severity }) => severity === 'error');
  // Source shows them in place, and Build works on a layer that is not yet whole.
  const elsewhere = useNavigation(({ view }) => view === 'source' || view === 'build');
  if (!layer || !errors?.length || elsewhere) return null;
  return (
    <Banner tone="error">
      “{layer.name}” has {count(errors.length, 'error')}.
      {layer.ir && ' The last good version stays in force.'}
      <div className="banner-details">
        <DiagnosticList diagnostics={errors} onOpen={openSource} />
      </div>
    </Banner>
  );
}

/** What is wrong with the connection or the current layer, for as long as it is. */
export function Problems(): ReactNode {
  const lost = useTab((state) => state.lost);
  const unreadable = useLibrary((state) => state.unreadable);
  const source = useCurrentSource();
  return (
    <>
      {lost !== undefined && (
        <Banner tone="error" actions={<Button onClick={reconnect}>Reconnect</Button>}>
          The connection to the extension was lost: {lost}
        </Banner>
      )}
      {unreadable && (
        <Banner tone="error">{unreadable} Load it again, or remove it in the layer menu.</Banner>
      )}
      {source && (
        <Boundary fallback={(problem) => <Banner tone="error">{problem}</Banner>}>
          <SourceNotices layerId={source.id} />
        </Boundary>
      )}
      <CompileErrors />
    </>
  );
}
