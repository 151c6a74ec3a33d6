/**
 * The params that some run has shown to be secret. A run that fails before its field appears cannot tell,
 * so its record is masked here. Only names are kept, for as long as the history is.
 */
import type { RunRecord } from '../../ir/run';

const KEY = 'proven-secrets';

/** A param that has since been given `secret: false` must prove secret anew. */
const keyOf = ({ layerId, tool }: RunRecord, name: string, plain: string[]): string =>
  JSON.stringify([layerId, tool, name, plain.includes(name)]);

export class ProvenSecrets {
  private constructor(private readonly keys: Set<string>) {}

  static async load(): Promise<ProvenSecrets> {
    const stored = await chrome.storage.session.get<Record<string, string[]>>(KEY);
    return new ProvenSecrets(new Set(stored[KEY]));
  }

  /** Returns the names that are news. */
  learn(run: RunRecord, names: string[], plain: string[]): string[] {
    const news = names.filter((name) => !this.keys.has(keyOf(run, name, plain)));
    for (const name of news) this.keys.add(keyOf(run, name, plain));
    if (news.length) void chrome.storage.session.set({ [KEY]: [...this.keys] });
    return news;
  }

  /** The arguments that the record still shows, though they are known to be secret. */
  shownIn(run: RunRecord, plain: string[]): string[] {
    return Object.keys(run.args).filter(
      (name) => !run.secrets.includes(name) && this.keys.has(keyOf(run, name, plain)),
    );
  }
}
