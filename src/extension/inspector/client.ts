/** The inspector, as a DevTools panel sees it. */
import type { Args, Query } from '../../ir/types';
import { inTurns } from '../folder/in-turns';
import { attend } from '../hold-port';
import { CHANNEL, type Lookup, type PrivacySource, type ShowOptions } from './commands';
import file from './inspector?iife';
import { connectToInspector } from './remote';

export const NO_PRIVACY: PrivacySource = { views: [] };

export interface HighlightOptions extends ShowOptions, Pick<Lookup, 'every'> {
  privacy?: PrivacySource;
}

/** Highlighting and revealing never reject: on a page that cannot be reached, they find nothing. */
export class Inspector {
  readonly #tabId: number;
  /** For counts, evaluations and probes. */
  readonly remote: ReturnType<typeof connectToInspector>;
  // Or a `clearHighlight` could overtake the highlight that is still putting the script in.
  readonly #inTurn = inTurns();
  #port?: chrome.runtime.Port;

  constructor(tabId: number) {
    this.#tabId = tabId;
    this.remote = connectToInspector(tabId);
  }

  /** Resolves to the number of matches. */
  highlightQuery(query: Query, args: Args = {}, label = '', options: HighlightOptions = {}): Promise<number> {
    const { every, privacy = NO_PRIVACY, ...show } = options;
    return this.#draw(() => this.remote.highlight({ query, args, every }, label, privacy, show), 0);
  }

  /** `line` is a position in the run's `trace`. Resolves to whether its element is still in the page. */
  highlightRunTarget(runId: string, line: number, label = '', options: ShowOptions = {}): Promise<boolean> {
    return this.#draw(() => this.remote.highlightRunTarget(runId, line, label, options), false);
  }

  clearHighlight(): Promise<void> {
    return this.#inTurn(async () => this.#port && this.remote.clearHighlight()).catch(() => {});
  }

  /** Selects the element in the Elements panel. Resolves to false if it is gone. */
  revealRunTarget(runId: string, line: number): Promise<boolean> {
    return this.#reveal(() => this.remote.selectRunTarget(runId, line));
  }

  revealMatch(lookup: Lookup, index: number, privacy = NO_PRIVACY): Promise<boolean> {
    return this.#reveal(() => this.remote.selectMatch(lookup, index, privacy));
  }

  #draw<Result>(draw: () => Promise<Result>, nothing: Result): Promise<Result> {
    return this.#inTurn(async () => {
      this.#port ??= await attend(this.#tabId, CHANNEL, file, () => (this.#port = undefined));
      return draw();
    }).catch(() => nothing);
  }

  async #reveal(select: () => Promise<boolean>): Promise<boolean> {
    if (!(await select().catch(() => false))) return false;
    await this.clearHighlight();
    chrome.devtools.inspectedWindow.eval('inspect(sightkickSelected.deref())', {
      useContentScriptContext: true,
    });
    return true;
  }
}
