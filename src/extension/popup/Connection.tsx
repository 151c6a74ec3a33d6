import type { ReactNode } from 'react';
import { PERMISSION, type ConnectionState } from '../attach/state';
import { attempt, connection, usePopup } from './state';
import { Switch } from './Switch';

/** The browser's prompt can close the popup, so the worker hears of the wish first. */
async function setSwitch(isOn: boolean): Promise<void> {
  await Promise.all([connection.setSwitch(isOn), isOn && chrome.permissions.request(PERMISSION)]);
}

function Details({ name, clients = [], problem }: ConnectionState): ReactNode {
  if (problem) {
    return (
      <div className="popup-problem stack" role="alert">
        <p className="prose">{problem.text} In a terminal, run:</p>
        <code>{problem.command}</code>
        <button type="button" className="link" onClick={() => attempt(connection.retry())}>
          Try again
        </button>
      </div>
    );
  }
  if (!name) return <p className="muted">Connecting…</p>;
  return (
    <>
      <p className="muted">
        This profile is <code>{name}</code>. {clients.length ? 'Connected:' : 'Nobody is connected.'}
      </p>
      <ul aria-label="Connected">
        {clients.map((client) => (
          <li key={client.id} className="with-dot ellipsis" data-state="live">
            {client.name}
          </li>
        ))}
      </ul>
    </>
  );
}

export function Connection(): ReactNode {
  const { connectionState, isPermitted } = usePopup();
  return (
    <section>
      <Switch
        label="Let agents connect"
        detail={
          isPermitted
            ? 'Programs on this computer can use enabled layers, and read their sites'
            : 'For MCP clients and the command line. Asks for a permission, then restarts the extension once'
        }
        on={connectionState.isOn}
        set={setSwitch}
      />
      {connectionState.isOn && <Details {...connectionState} />}
    </section>
  );
}
