/** Tells the worker which addresses this document asks for, and whether the run or a person led to each. */
import { framesOf } from '../activity/tracker/loading';
import { LOAD_TURN, tracker } from '../activity/work';
import { tabHooks } from '../tab-hooks';
import type { Ask } from './outside';

/** Enough to tell one address from another. A `data:` URL holds the whole file. */
export const addressKey = (url: string): string => url.slice(0, 500).split('#')[0]!;

interface AskListener {
  asked(ask: Ask): void;
  personActed(): void;
  /** Whether a trusted event would now be the run's own. */
  isSendingInput(): boolean;
}

const turnOfCause = (): number => tracker.send('turnOfCause', null) ?? LOAD_TURN;

/** Returns the function to call before each action. In a document that the run led to, the load is its doing too. */
export function watchAsks(listener: AskListener, hasActed: boolean, signal: AbortSignal): () => void {
  let firstTurn = hasActed ? LOAD_TURN : Infinity;
  const personsTurns = new Set<number>();

  function ask(url: string, name?: string): void {
    const turn = turnOfCause();
    // Polling has no cause, and may be for an export that the run ordered.
    const isOwn = turn < LOAD_TURN ? undefined : turn >= firstTurn && !personsTurns.has(turn);
    listener.asked({ url: addressKey(url), isOwn, name });
  }

  function onNavigate({ isTrusted, destination, downloadRequest }: NavigateEvent): void {
    if (isTrusted && !destination.sameDocument) ask(destination.url, downloadRequest || undefined);
  }

  function onInput({ isTrusted }: Event): void {
    if (!isTrusted || listener.isSendingInput()) return;
    personsTurns.add(turnOfCause());
    listener.personActed();
  }

  function listen(): void {
    tabHooks.send('watchBlobs', null);
    for (const view of [window, ...framesOf(window)]) {
      view.navigation.addEventListener('navigate', onNavigate, { signal });
      for (const type of ['pointerdown', 'keydown'])
        view.addEventListener(type, onInput, { capture: true, signal });
    }
  }

  // The page can forge this message, and must not lay claim to another site's download with it.
  const onBlob = (url: string): void => void (url.startsWith(`blob:${location.origin}/`) && ask(url));
  tabHooks.on('blobMade', onBlob, signal);
  listen();
  return () => {
    if (firstTurn === Infinity) firstTurn = tracker.send('beginTurn', null) ?? LOAD_TURN;
    listen();
  };
}
