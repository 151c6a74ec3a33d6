/** Every tab's runs. They are mirrored in `storage.session`, which outlives the worker and never reaches the disk. */
import type { Handover } from '../../engine/run/handover';
import { withoutContents } from '../../ir/file';
import type { RunRecord } from '../../ir/run';
import type { Envelope } from '../../ir/types';
import { MAX_RUNS_PER_TAB } from '../messages';
import type { Watch } from '../outside/watch';
import { TOO_LARGE_TO_KEEP, type Collector } from '../page-messages';

export interface Entry {
  /** The tab that the run began in, whose history it belongs to. */
  tabId: number;
  /** The tabs that it has gone into and not left, each opened by the one before. */
  visits?: number[];
  watch?: Watch;
  /** A caller whose page went while the run was in another tab. */
  collector?: Collector;
  /** The document that the run is in, or has just left. */
  documentId?: string;
  run: RunRecord;
  /** Set by the worker alone, when the panel or the command line asked for real input. */
  mayUseRealInput?: true;
  /** Unknown until its document has reported. */
  mayAct?: boolean;
  handover?: Handover;
  /** What a caller that was told `pending` can still collect. */
  owed?: Collector & { envelope: Envelope; expiresAt: number };
  /** Cleared from the history, and kept only for what is owed. */
  isCleared?: true;
}

/** The tab that a run is in. */
export const tabOf = ({ tabId, visits }: Entry): number => visits?.at(-1) ?? tabId;

/** `storage.session` holds 10 MB. */
const MAX_BYTES = 8_000_000;

const keyOf = (runId: string): string => `run:${runId}`;

/** The run goes on from memory, and misses its files only if the worker stops just then. */
function withoutFiles({ checkpoint, ...handover }: Handover): Handover {
  const progress = {
    ...checkpoint.progress,
    args: checkpoint.progress.args && withoutContents(checkpoint.progress.args),
  };
  return { ...handover, checkpoint: { ...checkpoint, progress } };
}

export class History {
  readonly #entries = new Map<string, Entry>();
  readonly #sizes = new Map<string, number>();
  readonly #unsaved = new Set<string>();
  #bytes = 0;
  /** Resolves once the latest change is in storage. */
  saved = Promise.resolve();

  static async load(): Promise<History> {
    const history = new History();
    const stored = Object.entries(await chrome.storage.session.get<Record<string, string>>(null));
    const entries = stored
      .filter(([key]) => key.startsWith(keyOf('')))
      .map(([, json]) => ({ entry: JSON.parse(json) as Entry, json }))
      .sort((a, b) => a.entry.run.startedAt - b.entry.run.startedAt);
    for (const { entry, json } of entries) {
      history.#entries.set(entry.run.id, entry);
      history.#account(entry.run.id, new Blob([json]).size);
    }
    return history;
  }

  get(runId: string): Entry | undefined {
    return this.#entries.get(runId);
  }

  /** Oldest first. */
  of(tabId?: number): Entry[] {
    return [...this.#entries.values()].filter((entry) => tabId === undefined || entry.tabId === tabId);
  }

  /** The runs that are in this tab, wherever they began. */
  in(tabId: number): Entry[] {
    return this.of().filter((entry) => tabOf(entry) === tabId);
  }

  save(entry: Entry): void {
    this.#entries.set(entry.run.id, entry);
    // After the answers that this change lets out, and once for a whole batch.
    if (!this.#unsaved.size)
      this.saved = new Promise((resolve) => setTimeout(resolve)).then(() => this.#persist());
    this.#unsaved.add(entry.run.id);
  }

  remove(entries: Entry[]): void {
    for (const { run } of entries) {
      this.#entries.delete(run.id);
      this.#account(run.id, 0);
      this.#sizes.delete(run.id);
    }
    if (entries.length) void chrome.storage.session.remove(entries.map(({ run }) => keyOf(run.id)));
  }

  /** The tab's runs as the user sees them, oldest first. */
  list(tabId: number): RunRecord[] {
    return this.of(tabId).flatMap(({ run, isCleared }) => (isCleared ? [] : [run]));
  }

  /** Takes the tab's ended runs off the list. */
  clear(tabId: number): void {
    this.remove(this.of(tabId).filter(isDone));
    for (const entry of this.of(tabId).filter(({ run }) => run.status === 'ended')) {
      entry.isCleared = true;
      this.save(entry);
    }
  }

  #account(runId: string, size: number): void {
    this.#bytes += size - (this.#sizes.get(runId) ?? 0);
    this.#sizes.set(runId, size);
  }

  async #persist(): Promise<void> {
    const entries = [...this.#unsaved].flatMap((runId) => this.#entries.get(runId) ?? []);
    this.#unsaved.clear();
    const texts = new Map(entries.map((entry) => [entry.run.id, this.#serialize(entry)]));
    for (const tabId of new Set(entries.map((entry) => entry.tabId))) {
      this.remove(this.of(tabId).filter(isDone).slice(0, -MAX_RUNS_PER_TAB));
    }
    for (const entry of this.#entries.values()) {
      if (this.#bytes <= MAX_BYTES) break;
      if (isDone(entry)) this.remove([entry]);
    }
    const kept = [...texts].filter(([runId]) => this.#entries.has(runId));
    await chrome.storage.session.set(Object.fromEntries(kept.map(([runId, json]) => [keyOf(runId), json])));
  }

  #serialize(entry: Entry): string {
    let json = JSON.stringify(entry);
    let size = new Blob([json]).size;
    if (size > MAX_BYTES / 2) {
      const envelope = {
        ok: Boolean(entry.run.envelope?.ok),
        message: TOO_LARGE_TO_KEEP,
      };
      const owed = entry.owed && { ...entry.owed, envelope: { ...envelope, ok: false } };
      json = JSON.stringify({
        ...entry,
        owed,
        handover: entry.handover && withoutFiles(entry.handover),
        run: { ...entry.run, envelope: entry.run.envelope && envelope },
      });
      size = new Blob([json]).size;
    }
    this.#account(entry.run.id, size);
    return json;
  }
}

export const isDone = ({ run, owed }: Entry): boolean =>
  run.status === 'ended' && !(owed && owed.expiresAt > Date.now());
