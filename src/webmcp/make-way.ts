/**
 * A polyfill that a page brings stands down if it finds a `modelContext`, and the page then lacks what only
 * that polyfill has. So ours hides from it, and from nobody else. A polyfill is known by what it does as it
 * looks:
 *
 * - the W3C's and MCP-B's from version 5 have just read `isSecureContext`, in the same function
 * - MCP-B's earlier ones have just read their options from a global
 * - GoogleChromeLabs' does neither, but is a file of its own with a known name
 */
import { serveFormTools } from './form-tools';
import type { ModelContext } from './model-context';
import { installPolyfill } from './polyfill';

const KEY = 'modelContext';
const POLYFILL_FILE = /webmcp-polyfill(\.min)?\.js/;
/** How far a look may be from the read before it, in a source as written and in a minified one. */
const NEAR = { lines: 10, columns: 300 };

// Kept from the start, since a page may patch these later.
const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf } = Object;

interface Place {
  file: string;
  line: number;
  column: number;
}

/** Where the code is that called a function, which must be running. */
function callerOf(callee: (...args: never[]) => unknown): Place {
  const trace: { stack?: unknown } = {};
  Error.captureStackTrace(trace, callee);
  const [, file = '', line, column] = /([^\s(]+):(\d+):(\d+)\)?$/m.exec(String(trace.stack)) ?? [];
  return { file, line: Number(line), column: Number(column) };
}

function isSoonAfter(first: Place, then: Place): boolean {
  const [gap, limit] =
    first.line === then.line
      ? [then.column - first.column, NEAR.columns]
      : [then.line - first.line, NEAR.lines];
  return first.file === then.file && gap > 0 && gap <= limit;
}

/** `onReplaced` is called when the page may have put in a `modelContext` of its own. */
export function installGuestPolyfill(onReplaced: () => void): void {
  if (KEY in document) return;
  installPolyfill(onReplaced);
  const prototype = Document.prototype;
  const { get: current, set } = getOwnPropertyDescriptor(prototype, KEY)!;
  const ours = current!() as ModelContext;
  serveFormTools(ours);
  /** Set while ours has stepped aside. */
  let isPolyfill: ((looker: Place) => boolean) | undefined;

  function get(): unknown {
    if (current!() !== ours || !POLYFILL_FILE.test(callerOf(get).file)) return current!();
    stepAside(() => true);
    return undefined;
  }
  const descriptor = { configurable: true, get, set };
  defineProperty(prototype, KEY, descriptor);

  /** Leaves the property free until the running script has ended. Only a proxy can answer `in`. */
  function stepAside(test: (looker: Place) => boolean): void {
    const earlier = isPolyfill;
    if (earlier) return void (isPolyfill = (looker) => test(looker) || earlier(looker));
    if (
      getOwnPropertyDescriptor(prototype, KEY)?.get !== get ||
      current!() !== ours ||
      Object.hasOwn(document, KEY)
    )
      return queueMicrotask(onReplaced);
    const parent = getPrototypeOf(prototype) as object;
    const traps: Required<Pick<ProxyHandler<object>, 'has' | 'get'>> = {
      has: (target, key) => (key === KEY ? !isPolyfill!(callerOf(traps.has)) : key in target),
      get: (target, key, receiver) =>
        key === KEY && !isPolyfill!(callerOf(traps.get))
          ? ours
          : (Reflect.get(target, key, receiver) as unknown),
    };
    // A page may have frozen the prototype.
    if (!Reflect.setPrototypeOf(prototype, new Proxy(Object.create(parent) as object, traps))) return;
    isPolyfill = test;
    Reflect.deleteProperty(prototype, KEY);
    queueMicrotask(() => {
      isPolyfill = undefined;
      setPrototypeOf(prototype, parent);
      if (KEY in document) onReplaced();
      else defineProperty(prototype, KEY, descriptor);
    });
  }

  // Elsewhere, none of them installs.
  if (isSecureContext) {
    const secure = getOwnPropertyDescriptor(window, 'isSecureContext')!;
    const readSecure = (): boolean => {
      const reader = callerOf(readSecure);
      stepAside((looker) => isSoonAfter(reader, looker));
      return true;
    };
    Reflect.defineProperty(window, 'isSecureContext', { ...secure, get: readSecure });
  }

  let options: unknown;
  function readOptions(): unknown {
    const reader = callerOf(readOptions);
    stepAside(({ file }) => file === reader.file);
    return options;
  }
  defineProperty(Window.prototype, '__webMCPPolyfillOptions', {
    configurable: true,
    get: readOptions,
    set: (given) => (options = given),
  });
}
