/** What the view shows of a conversation. No secret is in it. */
import { createStore } from 'zustand/vanilla';
import type { Envelope } from '../../../ir/types';
import type { Arguments } from '../../form/fields';
import type { Tone } from '../../state/notices';
import type { PageTool } from './page';
import type { ResultText } from './result-text';
import type { SecretSlot } from './secret-params';

export interface CallEntry {
  kind: 'call';
  /** Also the id of its run. */
  id: string;
  name: string;
  args: Arguments;
  state: 'waiting' | 'running' | 'ended' | 'not-run';
  /** Why it was not run. */
  reason?: string;
  /** What the results before it suggested, if anything. */
  advice?: { tools: string[]; isTaken: boolean; isWithheld: boolean };
  envelope?: Envelope;
  sent?: ResultText;
  withholdsGuidance?: boolean;
}

export interface Said {
  kind: 'person' | 'model';
  id: string;
  text: string;
}

export type Entry = Said | { kind: 'note'; id: string; text: string; tone: Tone } | CallEntry;

/** What the person is asked before a call runs. */
export interface Question {
  callId: string;
  tool: PageTool;
  origin: string;
  slots: SecretSlot[];
  /** Whether "allow the rest" would spare the person a question like this one. */
  offersRest: boolean;
  /** The same call failed earlier, after it had begun to act. */
  isRepeat: boolean;
  answer(answer: Answer): void;
}

export type Answer = { allows: 'once' | 'rest'; secrets: Arguments } | { allows: 'nothing' };

export interface Totals {
  turns: number;
  calls: number;
  inputTokens: number;
  outputTokens: number;
  modelMs: number;
  toolMs: number;
}

export interface TranscriptState {
  entries: Entry[];
  /** After `halted`, the model has yet to answer, and can be asked again. */
  phase: 'idle' | 'thinking' | 'calling' | 'halted';
  question?: Question;
  /** The origins on which the person has allowed the rest of the conversation. */
  allowedOn: string[];
  totals: Totals;
}

export class Transcript {
  readonly store = createStore<TranscriptState>(() => ({
    entries: [],
    phase: 'idle',
    allowedOn: [],
    totals: { turns: 0, calls: 0, inputTokens: 0, outputTokens: 0, modelMs: 0, toolMs: 0 },
  }));

  get state(): TranscriptState {
    return this.store.getState();
  }

  set(change: Partial<TranscriptState>): void {
    this.store.setState(change);
  }

  /** Adds an entry, or replaces the one with its id. */
  put(entry: Entry): void {
    const { entries } = this.state;
    const at = entries.findLastIndex(({ id }) => id === entry.id);
    this.set({ entries: at < 0 ? [...entries, entry] : entries.with(at, entry) });
  }

  note(tone: Tone, text: string): void {
    this.put({ kind: 'note', id: crypto.randomUUID(), tone, text });
  }

  add(total: keyof Totals, amount = 1): void {
    const { totals } = this.state;
    this.set({ totals: { ...totals, [total]: totals[total] + amount } });
  }

  async timed<Result>(total: 'modelMs' | 'toolMs', work: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    return work().finally(() => this.add(total, performance.now() - start));
  }
}

export const isBusy = ({ phase }: TranscriptState): boolean => phase === 'thinking' || phase === 'calling';

export const callsIn = (entries: Entry[]): CallEntry[] => entries.filter((entry) => entry.kind === 'call');
