/** Opens a widget, types in it, and closes it again. */
import { parseKey } from '../../../ir/keys';
import { microtasks } from '../../activity/clock';
import { contains, isRendered, matches } from '../../dom';
import { keyEvent } from '../../input/events';
import { focusedElement, hasFocus, moveFocus } from '../../input/focus';
import { pathOf, reach } from '../../input/hit-test';
import { Blocked } from '../../outcomes';
import type { TextField } from '../value';
import type { ChoiceHand } from './hand';
import { isExpanded, linkedPanels, newcomers, newPanels, type IsNew } from './panels';
import { isUsable, valuesShown, widgetAt, type Widget } from './widget';
import { inside, TEXT_BOX, type Phrase } from './wording';

export class Popup {
  /** The box that holds our own text, which is no sign of a choice, and what it held before. */
  typed?: { box: TextField; before: string };
  /** Its list has been seen to hide a tick, or to draw or drop one at a click. */
  usesTicks?: boolean;
  #widget: Widget;
  /** Set once the widget has been opened. */
  #isNew?: IsNew;
  #panels: Element[] = [];
  #saysExpanded = false;
  /** What comes up after a pick, such as a dialog or a toast, is not the widget's. */
  #isPicked = false;

  constructor(
    readonly hand: ChoiceHand,
    widget: Widget,
  ) {
    this.#widget = widget;
  }

  get widget(): Widget {
    const { control, root } = this.#widget;
    const drawn = !(control ?? root).isConnected && this.hand.refind();
    return drawn ? (this.#widget = widgetAt(this.hand.reader, drawn)) : this.#widget;
  }

  /** The page has answered a choice by taking the whole widget away. */
  isGone(): boolean {
    return !isRendered(this.widget.face);
  }

  /** What it shows as its value. Its list may be drawn inside it. */
  phrases(box = this.widget.face): Phrase[] {
    const skips = (element: Element): boolean =>
      element === this.typed?.box || this.#panels.includes(element);
    return this.widget.control ? valuesShown(this.hand.reader, box, skips) : [];
  }

  values(): string[] {
    return this.phrases().map(({ text }) => text);
  }

  /** Where its options are. */
  panels(): Element[] {
    const { control, root, face } = this.widget;
    if (!control) return [root];
    const linked = linkedPanels(control);
    const isNew = this.#isNew;
    const kept = this.#panels.filter((panel) => linked.includes(panel) || isNew?.(panel));
    if (this.#isPicked || (kept.length && kept.length === this.#panels.length)) return kept;
    return (this.#panels =
      linked.length || !isNew ? linked : newPanels(this.hand.reader, control, face, isNew));
  }

  all(selector: string): Element[] {
    return [...new Set(this.panels().flatMap((panel) => inside(this.hand.reader, panel, selector)))];
  }

  /** One that is fading out is closed, if it says so. */
  isOpen(): boolean {
    const { control } = this.widget;
    if (!control) return true;
    this.#saysExpanded ||= isExpanded(control);
    return this.#saysExpanded ? isExpanded(control) : this.panels().length > 0;
  }

  /** The field that takes a search: the widget's own, or one in its popup. */
  box(): TextField | undefined {
    const { control } = this.widget;
    const boxes = control ? [...inside(this.hand.reader, control, TEXT_BOX), ...this.all(TEXT_BOX)] : [];
    const focused = focusedElement(this.hand.reader);
    // One that has the focus may be beside the list, in the same popup.
    if (this.#isNew?.(focused) && matches(focused, TEXT_BOX)) boxes.unshift(focused);
    return boxes.find(
      (box) => matches(box, ':read-write:not([aria-readonly=true])') && box.checkVisibility(),
    ) as TextField;
  }

  /** A widget's middle may be the cross of one of its values. */
  #handle(): Element {
    const { control, face } = this.widget;
    const { reader } = this.hand;
    const isReached = (part: Element): boolean => isUsable(part) && !(reach(reader, part) instanceof Blocked);
    return (
      [...inside(reader, control!, TEXT_BOX), control!].find(isReached) ??
      pathOf(control!).find((above) => contains(face, above) && isReached(above)) ??
      face
    );
  }

  async key(name: string): Promise<void> {
    await this.hand.proceed();
    await this.hand.device.key(parseKey(name, false)!);
  }

  #movePointerAway(): Promise<void> {
    return this.hand.device.move({ hit: this.widget.root.ownerDocument.documentElement, x: -1, y: -1 });
  }

  async open(handle?: Element): Promise<void> {
    const { hand } = this;
    if (!handle && this.isOpen()) {
      if (this.#isNew) return;
      // An earlier step may have typed there.
      const box = this.box();
      if (box) this.typed ??= { box, before: box.value };
      if (this.panels().length) return;
      await this.close();
      await hand.settle(true);
    }
    this.#isPicked = false;
    this.#isNew ??= newcomers(hand.reader, this.widget.root);
    // Some open as the pointer arrives, and others as they get the focus.
    hand.touch(this.widget.control!);
    const box = !this.typed && inside(hand.reader, this.widget.control!, TEXT_BOX).find(hasFocus);
    if (box) {
      moveFocus(box, null);
      await hand.settle();
    }
    if (matches(this.widget.control!, ':hover')) await this.#movePointerAway();
    await hand.press(handle ?? this.#handle());
    await hand.settle();
    const control = this.widget.control!;
    for (const key of ['Alt+ArrowDown', 'ArrowDown']) {
      if (!matches(control, 'input[role=combobox][aria-expanded=false]') || !hasFocus(control)) break;
      await this.key(key);
      await hand.settle();
    }
    if (!this.box()) await hand.eventually(() => this.panels().length);
    this.isOpen();
  }

  /** False if the option has gone. */
  async pick(find: () => Element | undefined): Promise<boolean> {
    this.#isPicked = await this.hand.press(find);
    await this.hand.settle();
    return this.#isPicked;
  }

  /** Waits for it to fade out. The next step would not take it for new if it opened again meanwhile. */
  async vanish(): Promise<void> {
    this.#isPicked = true;
    if (this.widget.control) await this.hand.eventually(() => !this.panels().length);
  }

  /** Replaces the text of the search box. */
  async type(text: string, box = this.box()!): Promise<void> {
    const { hand } = this;
    if (box.value === text) return;
    await hand.proceed();
    this.#isPicked = false;
    this.typed ??= { box, before: box.value };
    hand.touch(box);
    moveFocus(focusedElement(hand.reader), box);
    box.select();
    box.dispatchEvent(keyEvent('keydown', { key: 'Unidentified' }));
    hand.device.text(box, text);
    await microtasks();
    box.dispatchEvent(keyEvent('keyup', { key: 'Unidentified' }));
    await hand.settle();
  }

  /** Takes back a search. The old text goes back in one edit, since an empty box may clear the widget's value. */
  async untype(): Promise<void> {
    const { box, before } = this.typed ?? {};
    if (box?.checkVisibility() && box.value) await this.type(before!, box);
    this.typed = undefined;
  }

  async putBack(): Promise<void> {
    await this.untype();
    await this.close();
  }

  /** Escape comes late, because it may also close a dialog around the widget. */
  async close(): Promise<void> {
    const { hand } = this;
    const { control, root } = this.widget;
    const isClosed = (): boolean => !control || this.isGone() || !this.isOpen();
    const ways = [
      () => moveFocus(focusedElement(hand.reader), null),
      () =>
        !matches(control!, TEXT_BOX) &&
        !(reach(hand.reader, control!) instanceof Blocked) &&
        hand.press(this.#handle()),
      () => this.#movePointerAway(),
      () => {
        moveFocus(focusedElement(hand.reader), (focused.isConnected ? focused : control) as HTMLElement);
        return this.key('Escape');
      },
      async () => {
        const outside = { hit: root.ownerDocument.body, x: 0, y: 0 };
        await hand.device.scripted.down(outside);
        await hand.device.scripted.up(outside);
      },
    ];
    if (isClosed()) return;
    this.panels();
    this.#isPicked = true;
    await hand.settle(true);
    const focused = focusedElement(hand.reader);
    for (const way of ways.slice(+!matches(focused, TEXT_BOX))) {
      if (isClosed()) return;
      await way();
      await hand.settle();
      if (!isClosed()) await hand.settle(true);
    }
  }
}
