/** Listens to a person at work in the page, and reports each action the moment that it happens. */
import { closest, EDITABLE, isRendered, matches } from '../../engine/dom';
import { hooks } from '../../engine/page-hooks';
import { isSecretField } from '../../engine/query/secret-field';
import type { ShadowAccess } from '../../engine/query/tree';
import { maskSecrets } from '../../ir/secrets';
import type { Aftermath, Gesture, RecordedAction } from '../types';
import { withoutQuery } from '../views';
import { entryOf, typedIn } from './entry';
import { FeedbackWatcher, type RowAction } from './feedback';
import { controlAt, hitOf, inEachWindow, namedWrapper } from './hit';
import { BUTTON, CHECKBOX, CHOICE, FIELD, LINK, OPENER, TEXT_FIELD } from './kinds';
import type { Lens } from './lens';
import { tellingSecrets, withoutSecrets } from './redact';
import { targetFor } from './target';

interface CaptureHost {
  shadows: ShadowAccess;
  look(secrets: () => string[]): Lens;
  /** What was typed into secret fields on the recording's earlier pages. */
  earlierSecrets: Promise<string[]>;
  /** All that this page's secret fields have been given, whenever it changes. */
  onSecrets(secrets: string[]): void;
  /** An action that is told again, under the same id, replaces itself. */
  onAction(action: RecordedAction): void;
  /** About the latest action, which may have been in the page before this one. */
  onAftermath(aftermath: Aftermath): void;
}

type Fill = Extract<Gesture, { op: 'fill' }>;

const TOGGLE = 'input[type=checkbox],input[type=radio]';
const SETTLE_MS = 120;
/** On a large page that never rests, the page gets this many times the time that watching it takes. */
const IDLE_SHARE = 5;
const REACTION_MS = 400;
const DRAG_PIXELS = 40;

export class Capture {
  /** What has been typed in this recording, by action id. */
  readonly typed = new Map<string, string>();
  readonly #secrets = new Map<Element, string>();
  /** Unknown for the first moments of a page. */
  #earlierSecrets?: string[];
  readonly #allSecrets = (): string[] => [...(this.#earlierSecrets ?? []), ...this.#secrets.values()];
  readonly #prefix = Math.random().toString(36).slice(2);
  #count = 0;
  #last?: { id: string; url: string; element: Element; gesture: Gesture; at: number };
  #inRow?: RowAction;
  #watcher: FeedbackWatcher;
  #news = { reacted: false, navigated: false };
  #pressedAt?: { x: number; y: number };
  /** What follows the browser's Back button is no answer to the action before it. */
  #hasGoneBack = navigation.activation?.navigationType === 'traverse';
  #pause = SETTLE_MS;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: CaptureHost,
    private readonly signal: AbortSignal,
  ) {
    this.#watcher = new FeedbackWatcher(host.look(this.#allSecrets), this.typed);
    void host.earlierSecrets.then((secrets) => {
      this.#earlierSecrets = secrets;
      if (!signal.aborted) this.#timer ??= setTimeout(() => this.settle(), this.#pause);
    });
    const observer = new MutationObserver(() => this.#changed());
    inEachWindow((view) => {
      const on = <Type extends keyof WindowEventMap>(
        type: Type,
        handle: (event: WindowEventMap[Type], hit: Element) => void,
      ): void => {
        const listener = (event: WindowEventMap[Type]): void => {
          const hit = event.isTrusted ? hitOf(event, host.shadows) : undefined;
          if (hit) handle(event, hit);
        };
        view.addEventListener(type, listener, { capture: true, signal });
      };
      // A menu may open or close on the press, so that the click never reaches the same element.
      on('pointerdown', (event, hit) => this.#press(event, hit));
      on('pointerup', (event) => this.#release(event));
      on('keydown', (event, hit) => this.#key(event, hit));
      on('input', (_, hit) => this.#input(hit));
      // By now it has its new state. An app may redraw it before `input`, which then goes unheard.
      on('click', (_, hit) => matches(hit, TOGGLE) && isRendered(hit) && this.#toggle(hit));
      // An editor that makes the change itself sends no `input`.
      const inEditor = (event: Event, hit: Element): void => {
        // Enter may be about to send the text, and to empty the editor.
        const isEnter = /Paragraph|LineBreak/.test((event as InputEvent).inputType);
        if (!isEnter && (hit as HTMLElement).isContentEditable)
          setTimeout(() => signal.aborted || this.#input(hit));
      };
      on('beforeinput', inEditor);
      on('paste', inEditor);
      on('dblclick', (_, hit) => matches(hit, TEXT_FIELD) || this.#refuse(hit, 'A double-click'));
      on('dragstart', (_, hit) => this.#refuse(hit, 'Dragging'));
      observer.observe(view.document, {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      });
    }, signal);
    navigation.addEventListener('navigate', (event) => this.#navigate(event), { signal });
    navigation.addEventListener('currententrychange', () => this.#changed(), { signal });
    hooks.on('dialogClosed', (dialog) => this.#amend({ dialog }), signal);
    signal.addEventListener('abort', () => {
      observer.disconnect();
      clearTimeout(this.#timer);
    });
    this.#changed();
  }

  /** Reports what the page has done since the latest action. */
  settle(lens = this.host.look(this.#allSecrets)): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#hasGoneBack || !this.#earlierSecrets) return;
    const start = performance.now();
    const aftermath: Aftermath = {
      ...this.#news,
      url: withoutQuery(location.href),
      stayed: this.#last !== undefined && isRendered(this.#last.element),
      feedback: this.#watcher.assess(lens),
    };
    this.#pause = Math.max(SETTLE_MS, (performance.now() - start) * IDLE_SHARE);
    this.host.onAftermath(withoutSecrets(aftermath, this.#allSecrets()));
  }

  #changed(): void {
    if (this.#last && performance.now() - this.#last.at < REACTION_MS) this.#news.reacted = true;
    this.#watcher.noteBusy();
    this.#timer ??= setTimeout(() => this.settle(), this.#pause);
  }

  #navigate({ navigationType }: NavigateEvent): void {
    if (navigationType === 'traverse') this.#hasGoneBack = true;
    this.#news = { reacted: true, navigated: true };
    this.settle();
  }

  #tell(): void {
    const { id, url, gesture } = this.#last!;
    const tell = (told: Gesture): void =>
      this.host.onAction(withoutSecrets({ ...told, id, url }, this.#allSecrets()));
    if (this.#earlierSecrets) return tell(gesture);
    // Its lens did not know them either.
    void this.host.earlierSecrets.then((earlier) => tell(maskSecrets(gesture, tellingSecrets(earlier))));
  }

  #noteSecret(field: Element): void {
    const secret = typedIn(field);
    const isNews = secret !== (this.#secrets.get(field) ?? '');
    this.#secrets.set(field, secret);
    if (isNews) this.host.onSecrets([...this.#secrets.values()]);
  }

  #amend(change: Partial<Gesture>): void {
    if (!this.#last) return;
    Object.assign(this.#last.gesture, change);
    this.#tell();
  }

  #record(element: Element, describe: (lens: Lens) => Gesture): void {
    const lens = this.host.look(this.#allSecrets);
    if (this.#timer) this.settle(lens);
    // This action may be the one that shows a password, and so takes its mark away.
    for (const field of lens.select('input[type=password]')) this.#noteSecret(field);
    hooks.send('watchActions', null);
    const gesture = describe(lens);
    const id = `${this.#prefix}-${this.#count++}`;
    this.#last = { id, url: withoutQuery(location.href), element, gesture, at: performance.now() };
    this.#news = { reacted: false, navigated: false };
    this.#hasGoneBack = false;
    this.#tell();
    const [row, inner] = 'target' in gesture ? gesture.target.parts : [];
    if (row?.key?.kind === 'row' && inner?.key?.kind !== 'row') this.#inRow = { element, row };
    else if (!this.#inRow?.element.isConnected) this.#inRow = undefined;
    this.#watcher = new FeedbackWatcher(lens, this.typed, element, this.#inRow);
  }

  #click(element: Element, on?: 'field' | 'nothing'): void {
    this.#record(element, (lens) => ({ op: 'click', target: targetFor(lens, element), on }));
  }

  #refuse(element: Element, what: string): void {
    this.#record(element, () => ({ op: 'unsupported', what }));
  }

  /** A click, by pointer or by keyboard. */
  #activate(control: Element): void {
    const labelled = (control as HTMLLabelElement).control;
    const input = labelled ?? control;
    if (matches(input, `${TOGGLE},input[type=file],select`)) {
      // Its own event tells the rest, unless it is hidden behind its label.
      if (labelled && !isRendered(labelled) && !matches(input, '[type=file]')) this.#click(control);
    } else if (matches(control, CHECKBOX)) this.#fill(control);
    else if (matches(input, TEXT_FIELD)) this.#click(input, 'field');
    else this.#click(control);
  }

  #press(event: PointerEvent, hit: Element): void {
    if (event.button !== 0 || matches(hit, 'html,option')) return;
    if (closest(hit, (one) => matches(one, '[role=slider]:not(input)'))) return this.#refuse(hit, 'Dragging');
    const control = controlAt(hit);
    this.#pressedAt =
      control && !matches(control, `input,${FIELD},${OPENER},label`)
        ? { x: event.screenX, y: event.screenY }
        : undefined;
    if (control) this.#activate(control);
    else this.#click(namedWrapper(hit), 'nothing');
  }

  #release({ screenX, screenY }: PointerEvent): void {
    const from = this.#pressedAt;
    this.#pressedAt = undefined;
    const hasMoved = from && Math.hypot(screenX - from.x, screenY - from.y) > DRAG_PIXELS;
    if (hasMoved && this.#last?.gesture.op === 'click') this.#amend({ op: 'unsupported', what: 'Dragging' });
  }

  #key({ key, repeat, isComposing, ctrlKey, metaKey, altKey }: KeyboardEvent, hit: Element): void {
    if (repeat || isComposing) return;
    const isTyping = matches(hit, TEXT_FIELD) || (hit as HTMLElement).isContentEditable;
    if (key === 'Enter' && (ctrlKey || metaKey || altKey)) return this.#refuse(hit, 'A key combination');
    const activeId = hit.getAttribute('aria-activedescendant');
    const active = activeId && (hit.getRootNode() as Document).getElementById(activeId);
    const isActivation = key === 'Enter' || (key === ' ' && !isTyping);
    const opens = /^Arrow(Down|Up)$/.test(key) && matches(hit, OPENER) && hit.ariaExpanded !== 'true';
    if (isActivation && active && isRendered(active)) this.#click(active);
    else if (opens && !matches(hit, 'select')) this.#click(hit);
    else if (isActivation && !isTyping && !matches(hit, `${TOGGLE},select`)) {
      if (matches(hit, [BUTTON, LINK, CHOICE, CHECKBOX, OPENER].join())) this.#activate(hit);
      else if (key === 'Enter') this.#record(hit, () => ({ op: 'keypress', key }));
    } else if (key === 'Escape' || (key === 'Enter' && matches(hit, 'input'))) {
      this.#record(hit, () => ({ op: 'keypress', key }));
    } else if (key === 'Enter' && isTyping) this.#enterInText(hit);
  }

  /** In a text area, Enter is a new line, unless the page takes it to mean "send". */
  #enterInText(field: Element): void {
    const before = typedIn(field);
    setTimeout(() => {
      const isSent = before.trim() && (!field.isConnected || !typedIn(field).trim());
      if (isSent && !this.signal.aborted) this.#record(field, () => ({ op: 'keypress', key: 'Enter' }));
    }, SETTLE_MS / 2);
  }

  #input(hit: Element): void {
    if (matches(hit, 'input[type=file]')) return this.#refuse(hit, 'Choosing a file');
    if ((hit as HTMLSelectElement).selectedOptions?.[1]) return this.#refuse(hit, 'Choosing several options');
    const field = (hit as HTMLElement).isContentEditable ? (hit.closest(EDITABLE) ?? hit) : hit;
    if (matches(field, FIELD) && isRendered(field)) this.#fill(field);
  }

  #toggle(input: Element): void {
    if (matches(input, CHECKBOX)) this.#fill(input);
    else this.#click(input);
  }

  #describeFill(lens: Lens, field: Element, target = targetFor(lens, field)): Fill {
    const isSecret = this.#secrets.has(field) || isSecretField(field) || lens.isPrivate(field);
    if (isSecret && !matches(field, CHECKBOX)) this.#noteSecret(field);
    return { op: 'fill', target, entry: entryOf(lens, field, isSecret, target.parts.at(-2)?.key?.value) };
  }

  #fill(field: Element): void {
    const before = this.#last?.element === field ? this.#last.gesture : undefined;
    if (before?.op !== 'fill') {
      // The click that put the caret here saw the field before typing had changed anything.
      const clicked = before?.op === 'click' ? before.target : undefined;
      this.#record(field, (lens) => this.#describeFill(lens, field, clicked));
    } else if (this.#secrets.has(field)) this.#noteSecret(field);
    // One more key must not cost a look at the whole page.
    else if (matches(field, TEXT_FIELD)) this.#amend({ entry: { ...before.entry, value: typedIn(field) } });
    else this.#amend(this.#describeFill(this.host.look(this.#allSecrets), field, before.target));
    const { entry } = this.#last!.gesture as Fill;
    if (entry.value && entry.type === 'string' && !entry.options) this.typed.set(this.#last!.id, entry.value);
  }
}
