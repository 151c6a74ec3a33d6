/** Keeps the secrets of a session's calls out of its answers, also out of later ones. */
import { earlierSecretsIn } from '../../ir/earlier-secrets';
import { redact, redactEnvelope, secretValues } from '../../ir/redact';
import { holdsMask, isSecretName, MASK, maskSecrets, maskUrlSecrets, secretParams } from '../../ir/secrets';
import type { Tool } from '../../ir/types';
import { messageOf } from '../../extension/rpc';
import type { Driver } from './driver';
import type { CallRequest, PageState } from './protocol';

type AllHandlers = ReturnType<Driver['handlers']>;
/** A person's own browser has no `open`. */
type Guarded = Pick<AllHandlers, 'page' | 'visit' | 'call' | 'look'> & Partial<Pick<AllHandlers, 'open'>>;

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

  /** `loadTools` compiles, so it is asked only once a text turns out to hold an argument. */
  constructor(loadTools: () => Promise<Tool[] | undefined>) {
    this.#loadTools = loadTools;
  }

  guard<Handlers extends Guarded>(handlers: Handlers): Handlers {
    const { open } = handlers;
    return {
      ...handlers,
      page: async (options) => this.#masked(await handlers.page(options)),
      visit: async (url) => this.#masked(await handlers.visit(url)),
      open: open && (async (request) => this.#masked(await open(request))),
      look: async (request) =>
        handlers.look({ ...request, secrets: [...(request.secrets ?? []), ...(await this.#knownSecrets())] }),
      call: async (request) => {
        const earlier = request.seesEarlierSecrets ? [] : this.#remembered(true).map(({ value }) => value);
        // Text that was read, edited and written back would lose what the mask stands for.
        if (earlier.length && holdsMask(request.args))
          throw new Error(`an argument holds ${MASK}, which stands for a secret and is not its real value`);
        this.#remember(request);
        try {
          const { envelope, warnings } = await handlers.call(request);
          const marked = [
            ...secretValues(request.args, request.secrets ?? []),
            ...earlierSecretsIn(envelope, earlier, request.tool),
          ];
          // The page has redacted the envelope for a caller, but this one may not see its own secrets either.
          return {
            envelope: marked.length ? redactEnvelope(envelope, marked) : envelope,
            warnings: redact(warnings, await this.#secretsAmong(warnings.join('\n'))),
          };
        } catch (error) {
          throw new Error(redact(messageOf(error), await this.#secretsAmong(messageOf(error))), {
            cause: error,
          });
        }
      },
    };
  }

  #remember({ tool, args, secrets, trial }: CallRequest): void {
    for (const [name, value] of Object.entries(args)) {
      if (typeof value !== 'string' && typeof value !== 'number') continue;
      const argument = { tool, name, value: String(value), isMarked: Boolean(secrets?.includes(name)) };
      // A trial's caller has asked the page which of its values are secret.
      if (trial && !argument.isMarked) continue;
      const key = JSON.stringify(argument);
      this.#arguments.delete(key);
      this.#arguments.set(key, argument);
    }
    // Counted apart, so that a long session's arguments do not push out its password.
    for (const isMarked of [true, false]) {
      for (const oldest of this.#remembered(isMarked).slice(0, -REMEMBERED_ARGUMENTS))
        this.#arguments.delete(JSON.stringify(oldest));
    }
  }

  #remembered(isMarked: boolean): Argument[] {
    return [...this.#arguments.values()].filter((argument) => argument.isMarked === isMarked);
  }

  /** For a whole page, where masking all that may be secret would hide the results of every search. */
  async #knownSecrets(): Promise<string[]> {
    const all = [...this.#arguments.values()];
    const tools = all.some(({ isMarked }) => !isMarked) ? await this.#loadTools().catch(() => undefined) : [];
    return all
      .filter(({ tool: toolName, name, isMarked }) => {
        const tool = tools?.find((one) => one.name === toolName);
        return isMarked || (tool ? secretParams(tool).includes(name) : isSecretName(name));
      })
      .map(({ value }) => value);
  }

  /** The remembered arguments that a text shows, and that are or may be secret. */
  async #secretsAmong(text: string): Promise<string[]> {
    if (!text) return [];
    const shown = [...this.#arguments.values()].filter(({ value }) => maskAddress(text, [value]) !== text);
    const tools = shown.length ? await this.#loadTools().catch(() => undefined) : [];
    // An argument of a tool that the folder does not describe may be secret.
    return shown
      .filter(({ tool: toolName, name, isMarked }) => {
        const tool = tools?.find((one) => one.name === toolName);
        return isMarked || !tool || secretParams(tool).includes(name);
      })
      .map(({ value }) => value);
  }

  async #masked(page: PageState): Promise<PageState> {
    const url = maskUrlSecrets(maskAddress(page.url, await this.#secretsAmong(page.url)));
    const { problem, warnings = [] } = page;
    return {
      ...page,
      url,
      problem: problem?.replaceAll(page.url, () => url),
      warnings: redact(warnings, await this.#secretsAmong(warnings.join('\n'))),
    };
  }
}
