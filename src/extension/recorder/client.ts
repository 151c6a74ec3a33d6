/** The recorder, as a DevTools panel sees it. */
import type { KnownCorpus, RepairRequest } from '../../authoring/types';
import { inTurns } from '../folder/in-turns';
import { holdPort } from '../hold-port';
import { patternOf } from '../match-pattern';
import type { Remote } from '../messages';
import { connectOnDemand, connectToTab } from '../rpc';
import { CHANNEL, EVENTS } from './protocol';
import type { PickOutcome, RecorderCommands, RecorderEvent, RecorderMessage } from './protocol';
import file from './recorder?iife';
import { scriptId, unregisterRecorder } from './registration';

/** What each page of a recording is told when it loads. */
type Briefing = () => { corpus: KnownCorpus; typed: string[] };

export class RecorderClient {
  readonly #remote: Remote<RecorderCommands>;
  // Or a `stop` could overtake the start that is still putting the script in.
  readonly #inTurn = inTurns();
  #recording?: { origin: string; briefing: Briefing };

  constructor(private readonly tabId: number) {
    this.#remote = connectOnDemand<RecorderCommands>(CHANNEL, tabId, file);
    chrome.runtime.onMessage.addListener((message: RecorderMessage, sender, reply) => {
      if (!this.#isOurs(message, sender) || message.event.type !== 'loaded') return;
      if (!this.#recording || sender.origin !== this.#recording.origin) return;
      reply(true);
      // The page may be gone again already.
      this.#inTurn(() => this.#brief()).catch(() => {});
    });
  }

  #isOurs({ channel }: RecorderMessage, { tab }: chrome.runtime.MessageSender): boolean {
    return channel === EVENTS && tab?.id === this.tabId;
  }

  listen(listener: (event: RecorderEvent) => void): void {
    chrome.runtime.onMessage.addListener((message: RecorderMessage, sender) => {
      const isElsewhere = this.#recording && sender.origin !== this.#recording.origin;
      if (this.#isOurs(message, sender) && !isElsewhere) listener(message.event);
    });
  }

  async #brief(): Promise<void> {
    if (!this.#recording) return;
    const { corpus, typed } = this.#recording.briefing();
    await this.#remote.record(corpus, typed);
    holdPort(this.tabId, CHANNEL);
  }

  /** Records in this tab, on every page of the origin, until `stop`. */
  record(origin: string, briefing: Briefing): Promise<void> {
    return this.#inTurn(async () => {
      this.#recording = { origin, briefing };
      await unregisterRecorder(this.tabId);
      await chrome.scripting.registerContentScripts([
        {
          id: scriptId(this.tabId),
          js: [file],
          matches: [patternOf(origin)],
          runAt: 'document_start',
          persistAcrossSessions: false,
        },
      ]);
      await this.#brief();
    });
  }

  pick(corpus: KnownCorpus, repair?: RepairRequest): Promise<void> {
    return this.#inTurn(async () => {
      await this.#remote.pick(corpus, repair);
      holdPort(this.tabId, CHANNEL);
    });
  }

  pickInspected(corpus: KnownCorpus, repair?: RepairRequest): Promise<PickOutcome> {
    return this.#inTurn(async () => {
      const leave = 'void (globalThis.sightkickInspected = $0?.nodeType === 3 ? $0.parentElement : $0)';
      // The isolated world exists only once a script of ours has run in the page.
      await this.#remote.stop();
      await new Promise<void>((resolve) => {
        chrome.devtools.inspectedWindow.eval(leave, { useContentScriptContext: true }, () => resolve());
      });
      return this.#remote.pickInspected(corpus, repair);
    });
  }

  stop(): Promise<void> {
    return this.#inTurn(async () => {
      this.#recording = undefined;
      await unregisterRecorder(this.tabId);
      // A page that has no recorder needs no stopping.
      await connectToTab<RecorderCommands>(CHANNEL, this.tabId)
        .stop()
        .catch(() => {});
    });
  }
}
