/** The recorder, as a DevTools panel sees it. */
import type { KnownCorpus, OpenedTab, RepairRequest } from '../../authoring/types';
import { inTurns } from '../folder/in-turns';
import { attend } from '../hold-port';
import { patternOf } from '../match-pattern';
import type { Remote } from '../messages';
import { connectOnDemand, connectToTab } from '../rpc';
import { CHANNEL, EVENTS } from './protocol';
import type { PickOutcome, RecorderCommands, RecorderEvent, RecorderMessage } from './protocol';
import file from './recorder?iife';
import { scriptId, unregisterRecorder } from './registration';

/** What each page of a recording is told when it loads. */
type Briefing = () => { corpus: KnownCorpus; typed: string[] };

/** `tab` is set if the event comes from a tab or pop-up that the recorded tab opened. */
type Listener = (event: RecorderEvent, tab?: OpenedTab) => void;

const isAttachment = ({ name, value = '' }: chrome.webRequest.HttpHeader): boolean =>
  /^content-disposition$/i.test(name) && /^attachment/i.test(value);

export class RecorderClient {
  readonly #remote: Remote<RecorderCommands>;
  // Or a `stop` could overtake the start that is still putting the script in.
  readonly #inTurn = inTurns();
  readonly #listeners: Listener[] = [];
  /** The tabs that have been opened from this one during the recording. A closed one's last word may still come. */
  readonly #opened = new Map<number, OpenedTab>();
  #recording?: { origin: string; briefing: Briefing };

  constructor(private readonly tabId: number) {
    this.#remote = connectOnDemand<RecorderCommands>(CHANNEL, tabId, file);
    chrome.runtime.onMessage.addListener(({ channel, event }: RecorderMessage, { tab, origin }, reply) => {
      if (channel !== EVENTS || !this.#isOurs(tab?.id)) return;
      if (this.#recording && origin !== this.#recording.origin) return;
      if (event.type !== 'loaded') return this.#emit(event, tab!.id!);
      if (!this.#recording) return;
      reply(true);
      // The page may be gone again already.
      this.#inTurn(() => this.#brief(tab!.id!)).catch(() => {});
    });
    chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId, timeStamp }) => {
      if (this.#recording && this.#isOurs(sourceTabId))
        this.#opened.set(tabId, { id: tabId, openedAt: timeStamp });
    });
  }

  #isOurs(tabId?: number): boolean {
    return tabId === this.tabId || this.#opened.has(tabId!);
  }

  #emit(event: RecorderEvent, tabId: number): void {
    for (const listener of this.#listeners) listener(event, this.#opened.get(tabId));
  }

  /** A page is not told when the server answers its link or form with a file. */
  readonly #noteDownload = ({ tabId, responseHeaders }: chrome.webRequest.OnResponseStartedDetails): void => {
    if (this.#isOurs(tabId) && responseHeaders?.some(isAttachment)) this.#emit({ type: 'downloaded' }, tabId);
  };

  listen(listener: Listener): void {
    this.#listeners.push(listener);
  }

  async #brief(tabId: number): Promise<void> {
    if (!this.#recording) return;
    const { briefing } = this.#recording;
    await attend(tabId, CHANNEL, file);
    const { corpus, typed } = briefing();
    await connectToTab<RecorderCommands>(CHANNEL, tabId).record(corpus, typed);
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
      const pages: chrome.webRequest.RequestFilter = {
        urls: ['<all_urls>'],
        types: ['main_frame', 'sub_frame'],
      };
      chrome.webRequest.onResponseStarted.addListener(this.#noteDownload, pages, ['responseHeaders']);
      await this.#brief(this.tabId);
    });
  }

  pick(corpus: KnownCorpus, repair?: RepairRequest): Promise<void> {
    return this.#inTurn(async () => {
      await attend(this.tabId, CHANNEL, file);
      await this.#remote.pick(corpus, repair);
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
      chrome.webRequest.onResponseStarted.removeListener(this.#noteDownload);
      for (const tabId of [this.tabId, ...this.#opened.keys()]) {
        await unregisterRecorder(tabId);
        // A page that has no recorder needs no stopping.
        await connectToTab<RecorderCommands>(CHANNEL, tabId)
          .stop()
          .catch(() => {});
      }
      this.#opened.clear();
    });
  }
}
