/** The worker's part: decides whether a call needs approval, and asks for it in one window at a time. */
import { checkArguments } from '../../engine/run/arguments';
import { secretParams } from '../../ir/secrets';
import { effectOf } from '../../ir/steps';
import { originOf } from '../background/injection';
import { readSite } from '../records';
import { messageOf } from '../rpc';
import { allow, isAllowed } from './allowances';
import * as protocol from './protocol';
import type { Choice, Question, ToolCall, Verdict } from './protocol';
import { shownArguments } from './shown-arguments';

const ANSWER_LIMIT_MS = 120_000;
const WINDOW = { url: 'src/extension/approval/approval.html', width: 480, height: 460 };

/** Takes the port of the window that is opening. */
let greetWindow: ((port: chrome.runtime.Port) => void) | undefined;

async function showWindow(question: Question, signal: AbortSignal): Promise<Choice> {
  const { promise, resolve, reject } = Promise.withResolvers<Choice>();
  signal.addEventListener('abort', () => reject(signal.reason));
  greetWindow = (port) => {
    greetWindow = undefined;
    port.onMessage.addListener((choice: Choice) => choice === 'undecided' || resolve(choice));
    port.onDisconnect.addListener(() => resolve('refuse'));
    port.postMessage(question);
  };
  const opening = chrome.windows.create({ ...WINDOW, type: 'popup', focused: true });
  // A window may be closed before its page has connected.
  const onRemoved = async (id: number): Promise<unknown> => id === (await opening)?.id && resolve('refuse');
  chrome.windows.onRemoved.addListener(onRemoved);
  try {
    return (await Promise.all([promise, opening]))[0];
  } finally {
    greetWindow = undefined;
    chrome.windows.onRemoved.removeListener(onRemoved);
    await opening.then((window) => chrome.windows.remove(window!.id!)).catch(() => {});
  }
}

/** Aborted, with the reason, once an answer would be too late or about another page. */
function lifeOfQuestion(tabId: number, withdrawn: AbortSignal): { signal: AbortSignal; end(): void } {
  const life = new AbortController();
  const timer = setTimeout(() => life.abort('nobody answered in time'), ANSWER_LIMIT_MS);
  const onRemoved = (id: number): unknown => id === tabId && life.abort('the tab was closed');
  const onUpdated = (id: number, { url }: { url?: string }): unknown =>
    id === tabId && url && life.abort(protocol.PAGE_MOVED);
  chrome.tabs.onRemoved.addListener(onRemoved);
  chrome.tabs.onUpdated.addListener(onUpdated);
  return {
    signal: AbortSignal.any([life.signal, withdrawn]),
    end() {
      clearTimeout(timer);
      chrome.tabs.onRemoved.removeListener(onRemoved);
      chrome.tabs.onUpdated.removeListener(onUpdated);
    },
  };
}

export interface Asker {
  tabId: number;
  origin: string;
  client?: string;
  withdrawn: AbortSignal;
}

export async function approve(call: ToolCall, asker: Asker): Promise<Verdict> {
  const { origin } = asker;
  const { layerId, tool: name } = call;
  const layer = (await readSite(origin)).layers.find(({ id }) => id === layerId);
  const tool = layer?.ir.tools.find((one) => one.name === name);
  if (!tool) return { refusal: `${name} is not offered on this page` };
  if (effectOf(tool) !== 'destructive') return {};

  let args: Question['args'];
  try {
    args = shownArguments(checkArguments(tool, call.args), [...secretParams(tool), ...(call.secrets ?? [])]);
  } catch (error) {
    return { refusal: messageOf(error) };
  }
  return ask(layerId, { tool: name, description: tool.description, args }, asker);
}

/** Asks, unless the person has allowed this for good. */
export async function ask(
  layerId: string,
  about: Omit<Question, 'origin' | 'client'>,
  asker: Asker,
): Promise<Verdict> {
  const { tabId, origin, client, withdrawn } = asker;
  const { tool: name } = about;
  const allowance = { origin, layerId, tool: name };
  if (await isAllowed(allowance)) return {};

  const { signal, end } = lifeOfQuestion(tabId, withdrawn);
  try {
    const choice = await navigator.locks.request('approval-window', { signal }, async () => {
      // It may have been allowed while this call waited its turn.
      if (await isAllowed(allowance)) return 'once';
      signal.throwIfAborted();
      const chosen = await showWindow({ ...about, origin, client }, signal);
      if (chosen === 'always') await allow(allowance);
      return chosen;
    });
    signal.throwIfAborted();
    if (choice === 'once' || choice === 'always') return {};
    return {
      refusal: `${protocol.notApproved(name, 'the user refused')} Do not call it again unless they ask.`,
    };
  } catch (error) {
    return { refusal: protocol.notApproved(name, messageOf(error)) };
  } finally {
    end();
  }
}

function answerPage(port: chrome.runtime.Port, tabId: number, origin: string): void {
  const asking = new AbortController();
  port.onDisconnect.addListener(() => asking.abort('the call was cancelled'));
  port.onMessage.addListener(async (call: ToolCall) => {
    const { [protocol.UNATTENDED_KEY]: isUnattended } = await chrome.storage.session.get(
      protocol.UNATTENDED_KEY,
    );
    const verdict = isUnattended ? {} : await approve(call, { tabId, origin, withdrawn: asking.signal });
    if (!asking.signal.aborted) port.postMessage(verdict);
  });
}

export function serveApprovals(): void {
  chrome.runtime.onConnect.addListener((port) => {
    const { tab, url } = port.sender!;
    const origin = originOf(url);
    if (port.name === protocol.ASKING_PORT && origin) answerPage(port, tab!.id!, origin);
    if (port.name !== protocol.WINDOW_PORT) return;
    if (greetWindow && url === chrome.runtime.getURL(WINDOW.url)) greetWindow(port);
    else port.disconnect();
  });
}
