/** Finds a run's own files among the browser's downloads. */
import { addressKey } from '../../engine/run/asks';
import type { Ask, DownloadState } from '../../engine/run/outside';
import type { Entry, History } from '../background/history';
import { originOf } from '../background/injection';
import { isOpen } from '../background/whereabouts';
import { fileNameOf, ownerOf } from './owner';
import { Requests, type Request } from './requests';
import { tabsOf } from './tabs';

type Item = chrome.downloads.DownloadItem;

/** A page that plays a video makes blobs without end. */
const MAX_ASKS = 1000;

const LATE_ANSWER_MS = 50;
const LATE_ANSWER_LOOKS = 10;

const UNSURE = 'one began that a person or another tab may have started';
const HELD_BACK = 'the page offered a file, so the browser may be asking whether to allow it';
const FOREIGN = 'the download is from another origin, which a call through the page may not read';

const labelOf = ({ method, url }: Request): string => `${method} ${new URL(url).pathname}`;

const isOwn = (entry: Entry, { tabId, beganAt }: Request): boolean =>
  beganAt >= entry.watch!.since && tabsOf(entry).includes(tabId);

const isFrom = (origin: string, url: string): boolean =>
  url.startsWith('data:') || originOf(url.replace(/^blob:/, '')) === origin;

function causeOf({ error, bytesReceived }: Item): string {
  if (error === 'USER_CANCELED') return 'the download was cancelled';
  return `the download ${bytesReceived ? `was cut off after ${bytesReceived} bytes` : 'failed'} (${error})`;
}

/** Whether a tab that is not the run's shows this address, in any frame. */
async function isShownElsewhere(entry: Entry, url: string): Promise<boolean> {
  const others = (await chrome.tabs.query({})).filter(({ id }) => !tabsOf(entry).includes(id!));
  const frames = await Promise.all(others.map(({ id }) => chrome.webNavigation.getAllFrames({ tabId: id! })));
  return frames.flat().some((frame) => frame && addressKey(frame.url) === url);
}

export class Downloads {
  #listening?: { requests: Requests; stop(): void };

  constructor(private readonly history: History) {
    // A request that outlasted the last worker may be a waiting run's.
    this.update(Date.now());
  }

  #waiting(): Entry[] {
    return this.history.of().filter((entry) => entry.watch?.downloads && isOpen(entry));
  }

  /** Listens while a run waits for a download, and only then. */
  update(earlier = 0): void {
    if (!this.#waiting().length) this.#listening = void this.#listening?.stop();
    else this.#listening ??= this.#listen(earlier);
  }

  /** For a run that has ended. The addresses that it asked for may hold its secrets. */
  forget(runId: string): void {
    const watch = this.history.get(runId)?.watch;
    if (watch?.downloads) watch.downloads.asks = [];
    for (const opening of watch?.openings ?? []) opening.url = '';
    this.update();
  }

  #listen(earlier: number): { requests: Requests; stop(): void } {
    const life = new AbortController();
    const requests = new Requests(
      (request) => {
        const { url, name, beganAt } = request;
        for (const entry of this.#waiting())
          if (isOwn(entry, request)) this.note(entry, { url, name }, beganAt);
      },
      earlier,
      life.signal,
    );
    // What a service worker answers makes no request.
    const onNavigate = ({ tabId, url }: chrome.webNavigation.WebNavigationBaseCallbackDetails): void => {
      for (const entry of this.#waiting()) if (tabsOf(entry).includes(tabId)) this.note(entry, { url });
    };
    const onCreated = (item: Item): void => this.#onCreated(item, requests);
    chrome.webNavigation.onBeforeNavigate.addListener(onNavigate);
    chrome.downloads.onCreated.addListener(onCreated);
    const stop = (): void => {
      life.abort();
      chrome.webNavigation.onBeforeNavigate.removeListener(onNavigate);
      chrome.downloads.onCreated.removeListener(onCreated);
    };
    return { requests, stop };
  }

  note(entry: Entry, ask: Ask, at = Date.now()): void {
    const watch = entry.watch?.downloads;
    if (!watch) return;
    watch.asks = [...watch.asks.slice(-MAX_ASKS), { ...ask, url: addressKey(ask.url), at }];
    this.history.save(entry);
  }

  /** Only now does the order of answers show which of several requests for one address this is. */
  #onCreated(item: Item, requests: Requests, looks = LATE_ANSWER_LOOKS): void {
    const answered = requests.answeredWith(item.url);
    let mayBeAhead = false;
    for (const entry of this.#waiting()) {
      const own = answered.filter((request) => isOwn(entry, request)).length;
      const isAwaited = requests
        .all()
        .some(
          (request) => request.url === addressKey(item.url) && !request.answeredAt && isOwn(entry, request),
        );
      const { contested } = entry.watch!.downloads!;
      if (own ? own < answered.length : answered.length || isAwaited)
        contested[item.id] = own ? 'unknown' : 'other';
      else delete contested[item.id];
      this.history.save(entry);
      mayBeAhead ||= isAwaited && !answered.length;
      void this.#claimByReferrer(entry, item);
    }
    // The browser may tell of a download before it tells of the answer that began it.
    if (mayBeAhead && looks) setTimeout(() => this.#onCreated(item, requests, looks - 1), LATE_ANSWER_MS);
    if (answered.length === 1) answered[0]!.isTaken = true;
  }

  /** A page that the run has just loaded can save a blob before any script of ours listens there. */
  async #claimByReferrer(entry: Entry, { url, referrer }: Item): Promise<void> {
    const { asks } = entry.watch!.downloads!;
    const page = asks.find((ask) => ask.url === addressKey(referrer));
    if (
      /^(blob|data):/.test(url) &&
      page &&
      page.isOwn !== false &&
      !(await isShownElsewhere(entry, page.url))
    )
      this.note(entry, { url });
  }

  /** `origin` is given for a caller that may read no other. */
  async stateOf(entry: Entry, actedAt: number, origin?: string): Promise<DownloadState> {
    const { since, downloads: watch } = entry.watch!;
    const items = await chrome.downloads.search({
      startedAfter: new Date(since).toISOString(),
      orderBy: ['startTime'],
      limit: 0,
    });
    const own = items.filter((item) => ownerOf(item, watch!) === 'run');
    if (origin && !own.every(({ url, finalUrl }) => isFrom(origin, url) && isFrom(origin, finalUrl)))
      return { stage: 'failed', cause: FOREIGN };
    const broken = own.find(({ state }) => state === 'interrupted');
    if (broken) return { stage: 'failed', cause: causeOf(broken) };
    const saving = own.filter(({ state }) => state === 'in_progress');
    if (saving.length)
      return { stage: 'saving', bytes: saving.reduce((sum, item) => sum + item.bytesReceived, 0) };

    const last = own.at(-1);
    const isEarly = !last || Date.parse(last.startTime) < actedAt;
    const requests = this.#listening?.requests.all().filter((request) => isOwn(entry, request)) ?? [];
    const open = requests.find(({ answeredAt, beganAt }) => !answeredAt && (!last || beganAt >= actedAt));
    const isSecret = open && origin && !isFrom(origin, open.url);
    if (open && isEarly) return { stage: 'none', request: isSecret ? 'a request' : labelOf(open) };
    if (!last) {
      const refused = requests.findLast(
        ({ status = 0, url }) =>
          status >= 400 && !url.endsWith('/favicon.ico') && (!origin || isFrom(origin, url)),
      );
      const isUnsure = items.some((item) => ownerOf(item, watch!) === 'unknown');
      const isOffered = watch!.asks.some(({ name, isOwn }) => name && isOwn !== false);
      const refusal = refused && `${labelOf(refused)} was answered with status ${refused.status}`;
      return { stage: 'none', remark: isUnsure ? UNSURE : (refusal ?? (isOffered ? HELD_BACK : undefined)) };
    }
    watch!.path = last.filename;
    this.history.save(entry);
    return {
      stage: 'saved',
      name: fileNameOf(last, watch!),
      bytes: last.fileSize,
      count: own.length,
      isEarly,
    };
  }
}
