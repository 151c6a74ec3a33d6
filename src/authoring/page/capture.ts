/** Listens to a person at work in the page, and tells the log of each action the moment that it happens. */
import { closest, EDITABLE, isRendered, matches } from '../../engine/dom';
import { isSecretField } from '../../engine/query/secret-field';
import type { ShadowAccess } from '../../engine/query/tree';
import type { Click, Entry, Gesture } from '../types';
import { SETTLE_MS, type ActionLog, type Logged } from './action-log';
import { Before } from './before';
import { ChoiceTracker } from './choices';
import { isOnlyByPosition } from './control';
import { Drag, type Point } from './drag';
import { entryOf, fileEntry, paramName, typedIn } from './entry';
import { controlAt, hitOf, inEachWindow, namedWrapper } from './hit';
import { HoverTracker } from './hover';
import { heldKeys, shortcutOf } from './keys';
import { BUTTON, CHECKBOX, CHOICE, FIELD, LINK, OPENER, TEXT_FIELD } from './kinds';
import type { Lens } from './lens';
import { prefilledFields } from './prefilled';
import { targetFor } from './target';

type Fill = Extract<Gesture, { entry: Entry }>;

const TOGGLE = 'input[type=checkbox],input[type=radio]';
const FILE_INPUT = 'input[type=file]';

export class Capture {
  readonly #filled = new WeakSet<Element>();
  readonly #choices = new ChoiceTracker();
  readonly #hovers = new HoverTracker();
  /** The page as the pointer first moved in it. */
  #atFirst?: Before;
  #drag?: Drag;
  /** The click that opened a file chooser. */
  #chooserOpener?: Logged;

  constructor(
    readonly log: ActionLog,
    private readonly shadows: ShadowAccess,
    private readonly signal: AbortSignal,
  ) {
    const observer = new MutationObserver((records) => {
      this.#hovers.noteChanges(records);
      this.#drag?.noteChange();
      log.noteChange();
    });
    inEachWindow((view) => {
      const on = <Type extends keyof WindowEventMap>(
        type: Type,
        handle: (event: WindowEventMap[Type], hit: Element) => void,
      ): void => {
        const listener = (event: WindowEventMap[Type]): void => {
          const hit = event.isTrusted ? hitOf(event, shadows) : undefined;
          if (hit) handle(event, hit);
        };
        view.addEventListener(type, listener, { capture: true, signal });
      };
      // A menu may open or close on the press, so that the click never reaches the same element.
      on('pointerdown', (event, hit) => this.#press(event, hit));
      on('pointerover', (_, hit) => this.#enter(hit));
      on('pointermove', (event) => event.buttons && this.#drag?.isFarFromStart(event) && this.#beginDrag());
      on('dragstart', () => this.#beginDrag());
      on('pointerup', (event) => this.#release(event));
      on('drop', (event, hit) => this.#drop(event, hit));
      on('contextmenu', (event, hit) => this.#rightClick(event, hit));
      // A script may pass the click on.
      view.addEventListener('click', (event) => this.#noteChooser(event), { capture: true, signal });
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
      on('dblclick', (_, hit) => closest(hit, (one) => matches(one, TEXT_FIELD)) || this.#doubleClick());
      observer.observe(view.document, {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      });
    }, signal);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  #record(element: Element, describe: (lens: Lens) => Gesture): void {
    const lens = this.log.look();
    const logged = this.log.add(element, lens, () => describe(lens));
    this.#hovers.reset();
    this.#choices.note(lens, logged);
  }

  #enter(element: Element): void {
    if (document.readyState !== 'complete') return;
    this.#atFirst ??= new Before(this.log.look());
    this.#hovers.enter(element);
  }

  #click(element: Element, more: Partial<Click> = {}): void {
    const { last } = this.log;
    const before = last?.before ?? this.#atFirst;
    const trigger = before && this.#hovers.triggerOf(element, before, last?.element);
    if (trigger) this.#record(trigger, (lens) => ({ op: 'hover', target: targetFor(lens, trigger) }));
    if (matches(element, BUTTON)) this.#addPrefilled(element);
    let widget: Element | undefined;
    this.#record(element, (lens) => {
      const target = targetFor(lens, element);
      const made = this.#choices.choiceAt(lens, element);
      widget = made?.widget;
      if (!made && isOnlyByPosition(lens, element, target.parts))
        return {
          op: 'unsupported',
          what: 'A button that only its position tells from the others in its row',
        };
      return { op: 'click', target, choice: made?.choice, ...more };
    });
    // Whether that stays is what tells a select from a search box.
    if (widget) this.log.last!.element = widget;
  }

  /** Its two presses have been recorded as clicks. */
  #doubleClick(): void {
    const first = this.log.previous?.gesture;
    if (first?.op !== 'click' || this.log.last!.gesture.op !== 'click') return;
    this.log.amend({ target: first.target, count: 2, since: this.log.previous!.id });
  }

  /** A page that has no menu of its own leaves the click to the browser. */
  #rightClick(event: MouseEvent, hit: Element): void {
    this.#click(controlAt(hit) ?? namedWrapper(hit), { button: 'right', on: 'nothing' });
    setTimeout(() => event.defaultPrevented && this.log.amend({ on: undefined }));
  }

  #beginDrag(): void {
    if (this.#drag?.hasBegun === false) this.#drag.begin(this.log.look());
  }

  #endDrag(point: Point): void {
    const drag = this.#drag;
    this.#drag = undefined;
    if (!drag?.hasLeft(point) || this.log.last?.gesture.op !== 'click') return;
    const destination = drag.destination(point);
    const to = destination && targetFor(this.log.look(), destination, true);
    this.log.amend(
      to ? { op: 'drag', to } : { op: 'unsupported', what: 'Dragging to a place that has no name' },
    );
  }

  #release(event: PointerEvent): void {
    // Letting go of selected text is no drop.
    if (this.#drag?.isFollowed && event.view?.getSelection()?.type !== 'Range') this.#endDrag(event);
    this.#drag = undefined;
  }

  #drop(event: DragEvent, hit: Element): void {
    const files = event.dataTransfer?.files;
    if (files?.length && !this.#drag) this.#upload(namedWrapper(hit), files);
    else this.#endDrag(event);
  }

  #noteChooser(event: Event): void {
    const hit = hitOf(event, this.shadows);
    if (!hit || !matches(hit, FILE_INPUT)) return;
    this.#chooserOpener =
      !event.isTrusted && this.log.last?.gesture.op === 'click' ? this.log.last : undefined;
  }

  #upload(element: Element, files: FileList): void {
    // The button that a person pressed says more than the hidden input behind it.
    const opener = this.log.last === this.#chooserOpener ? this.log.last : undefined;
    const shown = opener?.element ?? element;
    const isMultiple = (element as Partial<HTMLInputElement>).multiple ?? files.length > 1;
    this.#record(shown, (lens) => ({
      op: 'upload',
      target: targetFor(lens, shown),
      entry: fileEntry(matches(element, FILE_INPUT) ? paramName(lens, element) : '', files, isMultiple),
      since: opener?.id,
    }));
  }

  /** A form that the browser has filled in is sent with no typing, but a tool must fill it. */
  #addPrefilled(sender: Element): void {
    const fields = prefilledFields(sender);
    const first = fields.findIndex((field) => !this.#filled.has(field));
    // Those after it are told again, so that the steps follow the form.
    if (first >= 0) for (const field of fields.slice(first)) this.#fill(field);
  }

  #keypress(element: Element, key: string): void {
    this.#record(element, () => ({ op: 'keypress', key }));
  }

  /** A click, by pointer or by keyboard. */
  #activate(control: Element, keys?: string[]): void {
    const labelled = (control as HTMLLabelElement).control;
    const input = labelled ?? control;
    if (matches(input, `${TOGGLE},${FILE_INPUT},select`)) {
      // Its own event tells the rest, unless it is hidden behind its label.
      if (labelled && !isRendered(labelled) && !matches(input, FILE_INPUT)) this.#click(control);
    } else if (matches(control, CHECKBOX)) this.#fill(control);
    else if (matches(input, TEXT_FIELD)) this.#click(input, { on: 'field' });
    else this.#click(control, { keys });
  }

  #press(event: PointerEvent, hit: Element): void {
    this.#drag = undefined;
    if (event.button !== 0 || matches(hit, 'html,option')) return;
    if (closest(hit, (one) => matches(one, '[role=slider]:not(input)')))
      return this.#record(hit, () => ({ op: 'unsupported', what: 'Moving a slider' }));
    const control = controlAt(hit);
    const keys = heldKeys(event);
    if (control) this.#activate(control, keys);
    else this.#click(namedWrapper(hit), { on: 'nothing', keys });
    if (!control || !matches(control, `input,${FIELD},${OPENER},label`))
      this.#drag = new Drag(control ?? hit, event);
  }

  #key(event: KeyboardEvent, hit: Element): void {
    const { key, repeat, isComposing } = event;
    if (repeat || isComposing) return;
    const isTyping = matches(hit, TEXT_FIELD) || (hit as HTMLElement).isContentEditable;
    const shortcut = shortcutOf(event, isTyping);
    if (shortcut) return this.#keypress(hit, shortcut);
    const activeId = hit.getAttribute('aria-activedescendant');
    const active = activeId && (hit.getRootNode() as Document).getElementById(activeId);
    const isActivation = key === 'Enter' || (key === ' ' && !isTyping);
    const opens = /^Arrow(Down|Up)$/.test(key) && matches(hit, OPENER) && hit.ariaExpanded !== 'true';
    if (isActivation && active && (isRendered(active) || hit.ariaExpanded === 'true')) this.#click(active);
    else if (opens && !matches(hit, 'select')) this.#click(hit);
    else if (isActivation && !isTyping && !matches(hit, `${TOGGLE},select`)) {
      if (matches(hit, [BUTTON, LINK, CHOICE, CHECKBOX, OPENER].join())) this.#activate(hit);
      else if (key === 'Enter') this.#keypress(hit, key);
    } else if (key === 'Escape' || (key === 'Enter' && matches(hit, 'input'))) {
      if (key === 'Enter') this.#addPrefilled(hit);
      this.#keypress(hit, key);
    } else if (key === 'Enter' && isTyping) this.#enterInText(hit);
  }

  /** In a text area, Enter is a new line, unless the page takes it to mean "send". */
  #enterInText(field: Element): void {
    const before = typedIn(field);
    setTimeout(() => {
      const isSent = before.trim() && (!field.isConnected || !typedIn(field).trim());
      if (isSent && !this.signal.aborted) this.#keypress(field, 'Enter');
    }, SETTLE_MS / 2);
  }

  #input(hit: Element): void {
    const { files } = hit as HTMLInputElement;
    if (matches(hit, FILE_INPUT)) return void (files?.length && this.#upload(hit, files));
    const field = (hit as HTMLElement).isContentEditable ? (hit.closest(EDITABLE) ?? hit) : hit;
    if (matches(field, FIELD) && isRendered(field)) this.#fill(field);
  }

  #toggle(input: Element): void {
    if (matches(input, CHECKBOX)) this.#fill(input);
    else this.#click(input);
  }

  #describeFill(lens: Lens, field: Element, target = targetFor(lens, field)): Fill {
    const isSecret = this.log.holdsSecret(field) || isSecretField(field) || lens.isPrivate(field);
    if (isSecret && !matches(field, CHECKBOX)) this.log.noteSecret(field);
    const op = matches(field, 'select') && !isSecret ? 'choose' : 'fill';
    return { op, target, entry: entryOf(lens, field, isSecret, target.parts.at(-2)?.key?.value) };
  }

  #fill(field: Element): void {
    const before = this.log.last?.element === field ? this.log.last.gesture : undefined;
    this.#filled.add(field);
    if (before?.op !== 'fill' && before?.op !== 'choose') {
      // The click that put the caret here saw the field before typing had changed anything.
      const clicked = before?.op === 'click' && !before.choice ? before.target : undefined;
      this.#record(field, (lens) => this.#describeFill(lens, field, clicked));
    } else if (this.log.holdsSecret(field)) this.log.noteSecret(field);
    // One more key must not cost a look at the whole page.
    else if (matches(field, TEXT_FIELD))
      this.log.amend({ entry: { ...before.entry, value: typedIn(field) } });
    else this.log.amend(this.#describeFill(this.log.look(), field, before.target));
    const { entry } = this.log.last!.gesture as Fill;
    if (entry.value && entry.type === 'string' && !matches(field, 'select'))
      this.log.typed.set(this.log.last!.id, entry.value);
  }
}
