/** Tracks `fetch` and `XMLHttpRequest`, until their bodies end. */
import { wrap, wrapConstructor } from '../../wrap';
import { now } from '../clock';
import { isSameSite, LOAD_TURN, REFUSED, type Work } from '../work';
import { BACKGROUND, type Cause, type Ledger, type View } from './ledger';
import { withoutYields } from './renewal';
import { reportsFailure } from './verdict';

const BODY_READERS = ['json', 'text', 'arrayBuffer', 'blob', 'bytes', 'formData'];
/** Enough of a body to tell two queries to one address apart. */
const KEY_LENGTH = 2000;

/** The cause of whatever follows from a request. */
function causeOf(parent: Cause, method: string, url: URL, body: unknown): Cause {
  if (parent === BACKGROUND) return parent;
  const { turn, timer, request: previous } = parent;
  const key = keyOf(method, url, body);
  if (previous?.key === key && !previous.hasFailed) return BACKGROUND;
  // The query is left out, since it may hold a secret.
  const label = `${method} ${url.origin === location.origin ? '' : url.host}${url.pathname}`;
  // A long poll that comes back with a new cursor is no younger for that.
  const beganAt = previous?.work.label === label ? previous.work.beganAt : now();
  const isWrite = method !== 'GET' && method !== 'HEAD';
  const work: Work = { kind: 'request', label, turn, beganAt, url: url.href, isWrite };
  return { turn, timer: withoutYields(timer), request: { work, key } };
}

function keyOf(method: string, url: URL, body: unknown): string {
  const text =
    typeof body === 'string' || body instanceof URLSearchParams ? String(body) : body && Math.random();
  return `${method} ${url.href} ${String(text ?? '').slice(0, KEY_LENGTH)}`;
}

interface Tracked {
  cause: Cause;
  /** Notes how it ended: with nothing for success, or as `Exchange.failure`. */
  conclude: (failure?: number) => void;
}

function judgeBody({ cause: { request }, conclude }: Tracked, read: () => unknown): void {
  if (request?.work.isWrite && !request.hasFailed && reportsFailure(read())) conclude(REFUSED);
}

export function trackRequests(view: View, ledger: Ledger): void {
  function follow(
    method: unknown,
    address: unknown,
    body: unknown,
    isBeacon?: (url: URL) => unknown,
  ): Tracked {
    const url = URL.parse(String(address), view.document.baseURI) ?? new URL('about:invalid');
    const verb = String(method ?? 'GET').toUpperCase();
    const cause = isBeacon?.(url) ? BACKGROUND : causeOf(ledger.cause, verb, url, body);
    const { request } = cause;
    const beganAt = now();
    ledger.noteEffect();
    return {
      cause,
      conclude(failure) {
        // A poll may say no until there is news, so asking again after that is no retry.
        if (request) request.hasFailed = failure !== undefined && failure !== REFUSED;
        const { label = '', isWrite = false } = request?.work ?? {};
        const key = request?.key ?? keyOf(verb, url, body);
        ledger.noteExchange(cause, key, { label, url: url.href, beganAt, isWrite, failure });
      },
    };
  }

  const begin = (cause: Cause): (() => void) =>
    cause.request ? ledger.begin(view, cause, cause.request.work) : () => {};

  /** A new promise, so that a rejection that the page leaves unhandled is still reported. */
  function during<Value>(
    promise: Promise<Value>,
    cause: Cause,
    onValue?: (value: Value) => void,
    onError?: (error: Error | undefined) => void,
  ): Promise<Value> {
    const end = begin(cause);
    const resume = (): void => {
      end();
      ledger.enter(cause);
    };
    return promise.then(
      (value) => (resume(), onValue?.(value), value),
      (error: Error | undefined) => {
        resume();
        onError?.(error);
        throw error;
      },
    );
  }

  const responses = new WeakMap<object, Tracked>();
  wrap(view, 'fetch', (proceed, [input, init]) => {
    const promise = proceed() as Promise<Response> | undefined;
    if (!promise?.then) return promise;
    const given = input instanceof view.Request ? input : undefined;
    const {
      method = given?.method,
      mode = given?.mode,
      keepalive = given?.keepalive,
      signal = given?.signal,
      body,
    } = (init ?? {}) as RequestInit;
    const isBeacon = (url: URL): unknown =>
      mode === 'no-cors' || (keepalive && !isSameSite(url.href, location.href));
    // A `Request` does not show its body, so no two that write are taken for the same.
    const content = body ?? (given && given.method !== 'GET' ? given : undefined);
    const tracked = follow(method, given?.url ?? input, content, isBeacon);
    const onResponse = (response: Response): void => {
      tracked.conclude(response.status >= 400 ? response.status : undefined);
      responses.set(response, tracked);
      const { request, turn } = tracked.cause;
      if (!request || !response.headers?.get('content-type')?.includes('event-stream')) return;
      request.work.isStream = true;
      if (turn === LOAD_TURN) ledger.enter(BACKGROUND);
    };
    const onError = (error?: Error): void => {
      if (!signal?.aborted || error?.name === 'TimeoutError') tracked.conclude(0);
    };
    return during(promise, tracked.cause, onResponse, onError);
  });

  for (const name of BODY_READERS) {
    wrap(view.Response.prototype, name, (proceed, _, self) => {
      const response = self as Response;
      const tracked = responses.get(response);
      const promise = proceed() as Promise<unknown>;
      // An empty body is no JSON either. A sign-in page that came in its place is a failure.
      const isBroken = (error?: Error): boolean =>
        response.ok && (error?.name === 'SyntaxError' ? response.redirected : error?.name !== 'AbortError');
      const onError = (error?: Error): unknown => isBroken(error) && tracked!.conclude(0);
      const onBody = (body: unknown): void => judgeBody(tracked!, () => body);
      return tracked ? during(promise, tracked.cause, onBody, onError) : promise;
    });
  }
  wrap(view.Response.prototype, 'clone', (proceed, _, self) => {
    const [copy, tracked] = [proceed() as Response, responses.get(self as Response)];
    if (tracked) responses.set(copy, tracked);
    return copy;
  });
  // A stream does not say which response it is from, but its reader starts as that response's work.
  const readers = new WeakMap<object, Cause>();
  wrap(view.ReadableStreamDefaultReader.prototype, 'read', (proceed, _, self) => {
    const reader = self as object;
    if (!readers.has(reader)) readers.set(reader, ledger.cause);
    const cause = readers.get(reader)!;
    const promise = proceed() as Promise<unknown>;
    return cause.request || cause === BACKGROUND ? during(promise, cause) : promise;
  });

  const opened = new WeakMap<object, { method: unknown; url: unknown; tracked?: Tracked; end?(): void }>();
  const { prototype } = view.XMLHttpRequest;
  wrap(prototype, 'open', (proceed, [method, url], self) => {
    opened.get(self as object)?.end?.();
    opened.set(self as object, { method, url });
    return proceed();
  });
  wrap(prototype, 'send', (proceed, [body], self) => {
    const request = self as XMLHttpRequest;
    const entry = opened.get(request);
    proceed();
    if (!entry) return;
    const tracked = (entry.tracked = follow(entry.method, entry.url, body));
    if (request.readyState === request.DONE) return;
    const end = (entry.end = begin(tracked.cause));
    const onEnd = ({ type }: Event): void => {
      listening.abort();
      end();
      if (type === 'abort' || opened.get(request) !== entry) return;
      tracked.conclude(request.status >= 400 || type !== 'load' ? request.status : undefined);
      judgeBody(tracked, () => request.response);
    };
    const listening = new AbortController();
    for (const type of ['load', 'error', 'timeout', 'abort'])
      request.addEventListener(type, onEnd, { signal: listening.signal });
  });
  wrapConstructor<XMLHttpRequest>(view, 'XMLHttpRequest', (request) => {
    const enter = (event: Event): void => {
      const tracked = opened.get(request)?.tracked;
      // An abort reports in the middle of whatever asked for it.
      if (tracked && (request.status || event.type === 'error')) ledger.enter(tracked.cause, event);
    };
    for (const type of ['readystatechange', 'load', 'error', 'loadend'])
      request.addEventListener(type, enter);
  });
}
