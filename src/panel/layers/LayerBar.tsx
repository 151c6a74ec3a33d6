import { Power } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Library } from '../../extension/layer';
import type { TabStatus } from '../../extension/messages';
import { isEnabledOn, useCurrentLayer, useLibrary } from '../state/library';
import { useScriptableOrigin, useTab } from '../state/tab';
import { Button } from '../ui/Button';
import { count } from '../ui/count';
import { LayerMenu } from './LayerMenu';
import { setEnabled } from './site';
import './layers.css';

const SURFACES = {
  native: ['Native WebMCP', 'This browser has WebMCP, and tools are registered on it.'],
  polyfill: [
    'Polyfill',
    'This page has no native WebMCP, so Sightkick provides document.modelContext. Only this panel, the sightkick command and scripts in the page can see the tools. Turn native on at chrome://flags/#enable-webmcp-testing.',
  ],
  'page-polyfill': [
    'The page’s polyfill',
    'The page brings its own document.modelContext, and tools are registered on it.',
  ],
};

function Surface({ status, library }: { status: TabStatus; library: Library }): ReactNode {
  if (!status.surface) return null;
  const [name, title] = SURFACES[status.surface];
  const limit = library.paused
    ? 'paused'
    : library.readOnlyOrigins.includes(status.origin ?? '') && 'read-only';
  return (
    <span
      className="surface with-dot muted ellipsis"
      role="status"
      aria-label="WebMCP"
      title={title}
      data-state={limit ? 'limited' : status.offered.length ? 'live' : 'idle'}
    >
      {[name, count(status.offered.length, 'tool'), limit].filter(Boolean).join(' · ')}
    </span>
  );
}

export function LayerBar(): ReactNode {
  const library = useLibrary((state) => state.library);
  const status = useTab((state) => state.status);
  const layer = useCurrentLayer();
  const origin = useScriptableOrigin();
  if (!library) return null;
  const enabled = layer && isEnabledOn(layer, origin);
  const label = `${enabled ? 'Disable' : 'Enable'} on this site`;

  return (
    <div className="layer-bar row">
      {status && <Surface status={status} library={library} />}
      <LayerMenu library={library} />
      {layer && origin && (
        <Button
          variant={enabled ? 'quiet' : 'primary'}
          className={enabled ? 'icon-only layer-on' : ''}
          icon={Power}
          aria-label={label}
          title={`${label}, ${origin}`}
          onClick={() => setEnabled(layer.id, origin, !enabled)}
        >
          {!enabled && label}
        </Button>
      )}
    </div>
  );
}
