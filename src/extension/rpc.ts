/** Typed calls over one-shot extension messages. Nothing is held open, so either side may restart. */
import type { Remote } from './messages';

interface Request {
  channel: string;
  command: string;
  args: unknown[];
}

export type Reply = { result: unknown } | { error: string };
type Sender = chrome.runtime.MessageSender;

export type Handlers<Commands> = {
  [Name in keyof Commands]: Commands[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Result | Promise<Awaited<Result>>
    : never;
};

/** Nothing answers on the channel: the script is not there. */
export class NoReceiver extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** An empty tab rejects, where one with only other channels' scripts answers nothing. Both mean the same. */
function ignoreNoReceiver(error: unknown): void {
  if (!messageOf(error).includes('Receiving end does not exist')) throw error;
}

export function connect<Commands>(
  channel: string,
  send: (request: Request) => Promise<unknown>,
): Remote<Commands> {
  const call = async (command: string, args: unknown[]): Promise<unknown> => {
    // Messages are JSON, which would turn a trailing `undefined` into null.
    while (args.length && args.at(-1) === undefined) args.pop();
    const reply = (await send({ channel, command, args }).catch(ignoreNoReceiver)) as Reply | undefined;
    if (!reply) throw new NoReceiver(`nothing answers on the ${channel} channel`);
    if ('error' in reply) throw new Error(reply.error);
    return reply.result;
  };
  return new Proxy({} as Remote<Commands>, {
    get: (_, command: string) =>
      command === 'then' ? undefined : (...args: unknown[]) => call(command, args),
  });
}

/** Calls a script in the top frame of a tab. */
export function connectToTab<Commands>(channel: string, tabId: number): Remote<Commands> {
  return connect(channel, (request) => chrome.tabs.sendMessage(tabId, request, { frameId: 0 }));
}

/** Runs a request's command, if these handlers have it. */
export async function dispatch(
  handlers: object | undefined,
  { command, args }: Omit<Request, 'channel'>,
): Promise<Reply> {
  try {
    if (!handlers || !Object.hasOwn(handlers, command))
      throw new Error(`"${command}" is not a command for this sender`);
    return { result: await (handlers as Record<string, (...args: unknown[]) => unknown>)[command]!(...args) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/**
 * Answers a channel. `handlersFor` gives nothing to a sender that may not use it.
 * Returns the function that stops answering.
 */
export function answer<Commands>(
  channel: string,
  handlersFor: (sender: Sender) => Handlers<Commands> | undefined,
): () => void {
  const listener = (request: Request, sender: Sender, reply: (reply: Reply) => void): boolean => {
    if (request.channel !== channel) return false;
    void dispatch(handlersFor(sender), request).then(reply);
    return true;
  };
  const { onMessage } = chrome.runtime;
  onMessage.addListener(listener);
  return () => onMessage.removeListener(listener);
}

/** Sends to a script that is put into a tab only when it is first needed. `file` comes from an `?iife` import. */
export async function sendOnDemand(tabId: number, file: string, request: Request): Promise<unknown> {
  const send = (): Promise<unknown> => chrome.tabs.sendMessage(tabId, request, { frameId: 0 });
  const reply = await send().catch(ignoreNoReceiver);
  if (reply) return reply;
  await chrome.scripting.executeScript({ target: { tabId }, files: [file], injectImmediately: true });
  return send();
}

export function connectOnDemand<Commands>(channel: string, tabId: number, file: string): Remote<Commands> {
  return connect(channel, (request) => sendOnDemand(tabId, file, request));
}
