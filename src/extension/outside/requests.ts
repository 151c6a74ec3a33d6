/** Follows the requests that can turn into a download, for as long as a run waits for one. */
import { addressKey } from '../../engine/run/asks';
import { nameInHeader } from './owner';

export interface Request {
  /** The first, before any redirect. A download goes by that. */
  url: string;
  tabId: number;
  method: string;
  beganAt: number;
  answeredAt?: number;
  status?: number;
  /** What the server would call the file. */
  name?: string;
  /** A download has been found to be its answer. */
  isTaken?: boolean;
}

/** A download begins within this time of its request's answer. */
const ANSWER_MS = 2000;

const FILTER: chrome.webRequest.RequestFilter = {
  urls: ['*://*/*'],
  types: ['main_frame', 'sub_frame', 'other'],
};

const isRedirect = (status = 0): boolean => status >= 300 && status < 400 && status !== 304;

export class Requests {
  readonly #requests = new Map<string, Request>();

  /**
   * `onChange` hears of each request as it begins, and as it is answered. One that is open already is taken to
   * have begun at `earlier`.
   */
  constructor(onChange: (request: Request) => void, earlier: number, signal: AbortSignal) {
    const note = (details: chrome.webRequest.OnBeforeRequestDetails, news: Partial<Request>): undefined => {
      const { requestId, url, tabId, method } = details;
      const known = this.#requests.get(requestId);
      const request = { url: addressKey(url), tabId, method, beganAt: earlier, ...news, ...known };
      this.#requests.set(requestId, request);
      if (!known?.answeredAt) onChange(request);
    };
    const onBegin = (details: chrome.webRequest.OnBeforeRequestDetails): undefined =>
      note(details, { beganAt: details.timeStamp });
    const onFailure = (details: chrome.webRequest.WebRequestDetails): undefined =>
      note(details, { answeredAt: Date.now() });
    const onAnswer = (details: chrome.webRequest.OnHeadersReceivedDetails): undefined => {
      const { statusCode: status, responseHeaders = [] } = details;
      const header = responseHeaders.find(({ name }) => /^content-disposition$/i.test(name));
      if (!isRedirect(status))
        note(details, { answeredAt: Date.now(), status, name: nameInHeader(header?.value) });
    };
    const { onBeforeRequest, onHeadersReceived, onErrorOccurred } = chrome.webRequest;
    onBeforeRequest.addListener(onBegin, FILTER);
    onHeadersReceived.addListener(onAnswer, FILTER, ['responseHeaders']);
    onErrorOccurred.addListener(onFailure, FILTER);
    signal.addEventListener('abort', () => {
      onBeforeRequest.removeListener(onBegin);
      onHeadersReceived.removeListener(onAnswer);
      onErrorOccurred.removeListener(onFailure);
    });
  }

  all(): Request[] {
    return [...this.#requests.values()];
  }

  /** The requests that a download which has just begun may be the answer to. */
  answeredWith(url: string): Request[] {
    return this.all().filter(
      ({ url: asked, isTaken, answeredAt = 0 }) =>
        asked === addressKey(url) && !isTaken && Date.now() - answeredAt < ANSWER_MS,
    );
  }
}
