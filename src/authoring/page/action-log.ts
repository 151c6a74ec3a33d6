/** Reports each action of a recording, and then what the page does in answer. No secret gets past it. */
import { isRendered } from '../../engine/dom';
import { hooks } from '../../engine/page-hooks';
import { tabHooks } from '../../engine/tab-hooks';
import { maskSecrets, tellingSecrets } from '../../ir/secrets';
import type { Aftermath, Gesture, Place, RecordedAction } from '../types';
import { Before } from './before';
import { typedIn } from './entry';
import { FeedbackWatcher, type RowAction } from './feedback';
import { PASSWORD } from './kinds';
import type { Lens } from './lens';
import { problemsIn } from './messages';
import { placeOf } from './place';
import { withoutSecrets } from './redact';

export interface LogHost {
  look(secrets: () => string[]): Lens;
  /** What was typed into secret fields on the recording's earlier pages. */
  earlierSecrets: Promise<string[]>;
  /** All that this page's secret fields have been given, whenever it changes. */
  onSecrets(secrets: string[]): void;
  /** An action that is told again, under the same id, replaces itself. */
  onAction(action: RecordedAction): void;
  /** About the latest action, which may have been in the page before this one. */
  onAftermath(aftermath: Aftermath): void;
  onDownload(): void;
  /** A script is closing this tab. */
  onClosing(): void;
}

export interface Logged {
  id: string;
  /** What was acted on. */
  element: Element;
  gesture: Gesture;
  context: Place & Pick<RecordedAction, 'standing'>;
  /** The page as it began. */
  before: Before;
  at: number;
}

export const SETTLE_MS = 120;
/** On a large page that never rests, the page gets this many times the time that watching it takes. */
const IDLE_SHARE = 5;
const REACTION_MS = 400;
/** A step would send the prompt's default in place of what was typed. */
const TYPED_IN_PROMPT: Gesture = { op: 'unsupported', what: 'An action that asks for text in a prompt' };

export class ActionLog {
  /** What has been typed in this recording, by action id. */
  readonly typed = new Map<string, string>();
  last?: Logged;
  previous?: Logged;
  readonly #secrets = new Map<Element, string>();
  /** Unknown for the first moments of a page. */
  #earlierSecrets?: string[];
  readonly #allSecrets = (): string[] => [...(this.#earlierSecrets ?? []), ...this.#secrets.values()];
  readonly #prefix = Math.random().toString(36).slice(2);
  #count = 0;
  #inRow?: RowAction;
  #watcher: FeedbackWatcher;
  #news = { reacted: false, navigated: false };
  /** What follows the browser's Back button is no answer to the action before it. */
  #hasGoneBack = navigation.activation?.navigationType === 'traverse';
  #pause = SETTLE_MS;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: LogHost,
    signal: AbortSignal,
  ) {
    this.#watcher = new FeedbackWatcher(this.look(), this.typed);
    void host.earlierSecrets.then((secrets) => {
      this.#earlierSecrets = secrets;
      if (!signal.aborted) this.#timer ??= setTimeout(() => this.#settle(), this.#pause);
    });
    navigation.addEventListener('navigate', (event) => this.#navigate(event), { signal });
    navigation.addEventListener('currententrychange', () => this.noteChange(), { signal });
    let isPrompt = false;
    hooks.on('dialogOpening', (dialog) => void (isPrompt = dialog.startsWith('prompt')), signal);
    hooks.on(
      'dialogClosed',
      (dialog) => this.amend(isPrompt && dialog === 'accept' ? TYPED_IN_PROMPT : { dialog }),
      signal,
    );
    tabHooks.on('closing', () => host.onClosing(), signal);
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
    this.noteChange();
  }

  look(): Lens {
    return this.host.look(this.#allSecrets);
  }

  /** Reports the page as the recording leaves it, even one that has only just loaded. */
  async finish(): Promise<void> {
    await this.host.earlierSecrets;
    this.#settle();
  }

  /** Reports what the page has done since the latest action. */
  #settle(lens = this.look()): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#hasGoneBack || !this.#earlierSecrets) return;
    const start = performance.now();
    const aftermath: Aftermath = {
      ...this.#news,
      ...placeOf(lens),
      document: this.#prefix,
      stayed: this.last !== undefined && isRendered(this.last.element),
      feedback: this.#watcher.assess(lens),
      alarms: this.#watcher.alarms(lens),
      asksPassword: lens.shown(PASSWORD).length > 0,
    };
    this.#pause = Math.max(SETTLE_MS, (performance.now() - start) * IDLE_SHARE);
    this.host.onAftermath(withoutSecrets(aftermath, this.#allSecrets()));
  }

  noteChange(): void {
    if (this.last && Date.now() - this.last.at < REACTION_MS) this.#news.reacted = true;
    this.#watcher.notePassing();
    this.#timer ??= setTimeout(() => this.#settle(), this.#pause);
  }

  #navigate({ navigationType, downloadRequest }: NavigateEvent): void {
    if (navigationType === 'traverse') this.#hasGoneBack = true;
    if (downloadRequest !== null) return this.host.onDownload();
    this.#news = { reacted: true, navigated: true };
    this.#settle();
  }

  #tell(): void {
    const { id, at, context, gesture } = this.last!;
    const tell = (told: Gesture & Pick<RecordedAction, 'standing'>): void =>
      this.host.onAction(withoutSecrets({ ...context, ...told, id, at }, this.#allSecrets()));
    if (this.#earlierSecrets) return tell(gesture);
    // Its lens did not know them either.
    const unmasked = { ...gesture, standing: context.standing };
    void this.host.earlierSecrets.then((earlier) => tell(maskSecrets(unmasked, tellingSecrets(earlier))));
  }

  holdsSecret(field: Element): boolean {
    return this.#secrets.has(field);
  }

  noteSecret(field: Element): void {
    const secret = typedIn(field);
    const isNews = secret !== (this.#secrets.get(field) ?? '');
    this.#secrets.set(field, secret);
    if (isNews) this.host.onSecrets([...this.#secrets.values()]);
  }

  amend(change: Partial<Gesture>): void {
    if (!this.last) return;
    Object.assign(this.last.gesture, change);
    this.#tell();
  }

  add(element: Element, lens: Lens, describe: () => Gesture): Logged {
    if (this.#timer) this.#settle(lens);
    // This action may be the one that shows a password, and so takes its mark away.
    for (const field of lens.select(PASSWORD)) this.noteSecret(field);
    hooks.send('watchActions', null);
    const gesture = describe();
    const id = `${this.#prefix}-${this.#count++}`;
    const context = { ...placeOf(lens), standing: problemsIn(lens) };
    const before = new Before(lens, element);
    this.previous = this.last;
    this.last = { id, element, gesture, context, before, at: Date.now() };
    this.#news = { reacted: false, navigated: false };
    this.#hasGoneBack = false;
    this.#tell();
    const [row, inner] = 'target' in gesture ? gesture.target.parts : [];
    if (row?.key?.kind === 'row' && inner?.key?.kind !== 'row') this.#inRow = { element, row };
    else if (!this.#inRow?.element.isConnected) this.#inRow = undefined;
    this.#watcher = new FeedbackWatcher(lens, this.typed, before, element, this.#inRow);
    return this.last;
  }
}
