/** One life of the relay, from `connectNative` to its end. */
import { subscribe } from '../background/events';
import { dispatch, type Handlers } from '../rpc';
import type { AttachCommands, FromRelay, Piece, ToRelay } from './protocol';
import { HOST_NAME, PROTOCOL_VERSION } from './protocol';
import type { ConnectionState } from './state';

export interface LinkListener {
  changed(news: Omit<ConnectionState, 'isOn'>): void;
  idIsTaken(): void;
  ended(): void;
}

/** Chrome's words for each missing link, and ours. */
const PROBLEMS: [RegExp, string][] = [
  [/not found/, 'This browser has no way to the command line yet.'],
  [/forbidden/, 'The command line is set up for another copy of the extension.'],
  [/./, 'The command line did not start. It may have been moved, or Node may have.'],
];

const mendedByConnect = (text: string): ConnectionState['problem'] => ({
  text,
  command: `sightkick connect --id ${chrome.runtime.id}`,
});

function brand(): string {
  const { userAgentData } = navigator as { userAgentData?: { brands: { brand: string }[] } };
  const brands = userAgentData?.brands.map((one) => one.brand).join() ?? '';
  return /Edge|Brave|Chrome/.exec(brands)?.[0].toLowerCase() ?? 'chromium';
}

/**
 * `commands` gives nothing once the relay may ask no more. Returns the function that tells the relay that the
 * person has switched the connection off.
 */
export function openLink(
  profileId: string,
  commands: () => Handlers<AttachCommands> | undefined,
  listener: LinkListener,
): () => void {
  const port = chrome.runtime.connectNative(HOST_NAME);
  let isOpen = true;
  let isExplained = false;
  let unfinished = '';
  const send = (message: ToRelay): void => void (isOpen && port.postMessage(message));
  const tellOfTabs = (): void => send({ type: 'tabsChanged' });
  const unsubscribe = subscribe(({ type }) => {
    if (type === 'libraryChanged') send({ type: 'layersChanged' });
    if (type === 'tabChanged') tellOfTabs();
  });
  const tabEvents = [chrome.tabs.onActivated, chrome.tabs.onRemoved];
  for (const event of tabEvents) event.addListener(tellOfTabs);

  async function receive(message: FromRelay): Promise<void> {
    switch (message.type) {
      case 'request':
        return send({ type: 'reply', id: message.id, reply: await dispatch(commands(), message) });
      case 'ready':
        return listener.changed({ name: message.name, clients: [], problem: undefined });
      case 'clients':
        return listener.changed({ clients: message.clients });
      case 'taken':
        isExplained = true;
        return listener.idIsTaken();
      case 'failed':
        isExplained = true;
        return listener.changed({ problem: mendedByConnect(message.problem) });
    }
  }

  port.onMessage.addListener(({ text, isLast }: Piece) => {
    unfinished += text;
    if (!isLast) return;
    const message = JSON.parse(unfinished) as FromRelay;
    unfinished = '';
    void receive(message);
  });
  port.onDisconnect.addListener(() => {
    isOpen = false;
    unsubscribe();
    for (const event of tabEvents) event.removeListener(tellOfTabs);
    const reason = chrome.runtime.lastError?.message ?? 'exited';
    const [, text] = PROBLEMS.find(([words]) => words.test(reason))!;
    listener.changed({
      name: undefined,
      clients: [],
      ...(!isExplained && { problem: mendedByConnect(text) }),
    });
    listener.ended();
  });
  send({ type: 'hello', version: PROTOCOL_VERSION, profileId, brand: brand() });

  return () => {
    isExplained = true;
    send({ type: 'switchedOff' });
  };
}
