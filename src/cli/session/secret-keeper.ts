/** Keeps the secrets of a session's calls out of its answers, also out of later ones. */
import { MASK, maskSecrets, maskUrlSecrets, secretParams } from '../../ir/secrets';
import type { Tool } from '../../ir/types';
import { messageOf } from '../../extension/rpc';
import type { Driver } from './driver';
import type { CallRequest, PageState } from './protocol';

type Handlers = ReturnType<Driver['handlers']>;

interface Argument {
  tool: string;
  name: string;
  value: string;
  /** The caller said that it is secret. */
  isMarked: boolean;
}

const REMEMBERED_ARGUMENTS = 200;

/** A browser encodes by rules of its own, so each piece of an address is judged decoded too. */
function maskAddress(url: string, secrets: string[]): string {
  const [origin] = /^(?:https?:\/\/[^/]*)?/.exec(url)!;
  const rest = maskSecrets(url.slice(origin.length), secrets).replace(/[^/?&#=]+/g, (piece) => {
    const decoded = [piece.replaceAll('+', '%2B'), piece].map((text) =>
      new URLSearchParams(`a=${text}`).get('a')!,
    );
    return decoded.some((text) => maskSecrets(text, secrets) !== text) ? MASK : piece;
  });
  return origin + rest;
}

export class SecretKeeper {
  /** Oldest first, and in memory only. */
  readonly #arguments = new Map<string, Argument>();
  readonly #loadTools: () => Promise<Tool[] | undefined>;

  /** `loadTools` compiles, so it is asked only once an address turns out to hold an argument. */
  constructor(loadTools: () => Promise<Tool[] | undefined>) {
    this.#loadTools = loadTools;
  }

  guard(handlers: Handlers): Handlers {
    return {
      ...handlers,
      page: async () => this.#masked(await handlers.page()),
      open: async (request) => this.#masked(await handlers.open(request)),
      call: async (request) => {
        this.#remember(request);
        const marked = request.secrets?.map((name) => String(request.args[name])) ?? [];
        try {
          const { envelope, warnings } = await handlers.call(request);
          // Guidance is the layer's own text, and names tools that the caller must be able to call.
          const { guidance, ...fromPage } = envelope;
          return {
            envelope: { ...maskSecrets(fromPage, marked), ...(guidance && { guidance }) },
            warnings: maskSecrets(warnings, marked),
          };
        } catch (error) {
          throw new Error(maskSecrets(messageOf(error), marked), { cause: error });
        }
      },
    };
  }

  #remember({ tool, args, secrets }: CallRequest): void {
    for (const [name, value] of Object.entries(args)) {
      if (typeof value !== 'string' && typeof value !== 'number') continue;
      const argument = { tool, name, value: String(value), isMarked: Boolean(secrets?.includes(name)) };
      const key = JSON.stringify(argument);
      this.#arguments.delete(key);
      this.#arguments.set(key, argument);
    }
    for (const key of [...this.#arguments.keys()].slice(0, -REMEMBERED_ARGUMENTS))
      this.#arguments.delete(key);
  }

  async #masked(page: PageState): Promise<PageState> {
    const shown = [...this.#arguments.values()].filter(
      ({ value }) => maskAddress(page.url, [value]) !== page.url,
    );
    const tools = shown.length ? await this.#loadTools().catch(() => undefined) : [];
    // An argument of a tool that the folder does not describe may be secret.
    const secrets = shown
      .filter(({ tool: toolName, name, isMarked }) => {
        const tool = tools?.find((one) => one.name === toolName);
        return isMarked || !tool || secretParams(tool).includes(name);
      })
      .map(({ value }) => value);
    const url = maskUrlSecrets(maskAddress(page.url, secrets));
    return { ...page, url, problem: page.problem?.replaceAll(page.url, () => url) };
  }
}
