import type { ReactNode } from 'react';
import { worker } from '../client';
import type { Library } from '../layer';
import type { TabStatus } from '../messages';
import { Allowances } from './Allowances';
import { Connection } from './Connection';
import { DownloadsPermission } from './DownloadsPermission';
import { usePopup } from './state';
import { Switch } from './Switch';

const tools = (count: number): string => `${count} ${count === 1 ? 'tool' : 'tools'}`;

function Site({ origin, library }: { origin: string; library: Library }): ReactNode {
  return (
    <>
      <section aria-labelledby="layers">
        <h2 id="layers">Layers on this site</h2>
        <div className="layer-switches">
          {library.layers.map(({ id, name, toolCount, origins }) => (
            <Switch
              key={id}
              label={name}
              detail={tools(toolCount)}
              on={origins.includes(origin)}
              set={(on) => worker.setEnabled(id, origin, on)}
            />
          ))}
        </div>
        {!library.layers.length && (
          <p className="muted">
            None yet. Open DevTools and choose the Sightkick panel to load or record one.
          </p>
        )}
      </section>
      <section>
        <Switch
          label="Read-only on this site"
          detail="Offer only the layers’ tools that do not act"
          on={library.readOnlyOrigins.includes(origin)}
          set={(on) => worker.setReadOnly(origin, on)}
        />
      </section>
      <Allowances />
    </>
  );
}

function summary({ offered }: TabStatus, { paused }: Library): ReactNode {
  if (paused)
    return (
      <span className="chip warning" role="status">
        Paused
      </span>
    );
  return (
    <span className={offered.length ? 'chip ok' : 'chip'} role="status">
      {tools(offered.length)} on this tab
    </span>
  );
}

export function Popup(): ReactNode {
  const { library, status, problem } = usePopup();
  const origin = status?.connection === 'untouchable' ? undefined : status?.origin;
  return (
    <main>
      <div className="row popup-head">
        <img src="/icons/icon-48.png" alt="" width={24} height={24} />
        <div className="spacer">
          <h1>Sightkick</h1>
          <p className="muted ellipsis">{origin}</p>
        </div>
        {status && library && summary(status, library)}
      </div>
      {problem && (
        <p className="popup-problem" role="alert">
          {problem}
        </p>
      )}
      {library && (
        <>
          {origin ? (
            <Site origin={origin} library={library} />
          ) : (
            <section>
              <p className="muted">Extensions cannot touch this page.</p>
            </section>
          )}
          <DownloadsPermission />
          <Connection />
          <section>
            <Switch
              label="Pause everything"
              detail="Take every layer’s tools off every site"
              on={library.paused}
              set={(on) => worker.setPaused(on)}
            />
          </section>
        </>
      )}
    </main>
  );
}
