/** The content script's entry. It makes sure that one copy, of the running extension, serves the page. */
import { bridge } from '../../engine/bridge';
import { serveDocument } from './document';

declare global {
  var sightkickIsAlive: (() => boolean) | undefined;
}

const succession = bridge<{ standDown(detail: null): void }>();

function start(): void {
  if (globalThis.sightkickIsAlive?.()) return;
  const { runtime } = chrome;
  const life = new AbortController();

  // After the extension is reloaded or removed, its old script lingers with no `runtime.id`.
  const isAlive = (): boolean => {
    if (!runtime.id) life.abort();
    return !life.signal.aborted;
  };
  globalThis.sightkickIsAlive = isAlive;
  succession.send('standDown', null);
  succession.on('standDown', () => void isAlive(), life.signal);
  serveDocument(life.signal, isAlive);
}

if ((document as { prerendering?: boolean }).prerendering) {
  document.addEventListener('prerenderingchange', start, { once: true });
} else {
  start();
}
