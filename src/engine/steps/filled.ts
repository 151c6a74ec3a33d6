/** The fields that a run has filled, and whether they still hold their values. */
import type { Holds } from '../controls/control';
import { describe, writtenIn } from '../dom';
import { hasFocus, moveFocus } from '../input/focus';
import { Failure } from '../outcomes';

export interface Filling {
  field: HTMLElement;
  holds: Holds;
  /** Whether the page has emptied it and now shows the text elsewhere, as a tag input does. */
  isTakenUp?(): boolean;
  /** Set if the field can safely be given the value once more. */
  refill?(): Promise<void>;
}

interface Entry extends Filling {
  /** It held once the page had digested it, so a later loss is not the page's answer to the value. */
  wasAccepted?: boolean;
  /** A click or a key has come since. */
  isSent?: boolean;
}

const isEmptied = ({ field }: Entry): boolean => !writtenIn(field).trim() && field.localName !== 'select';

export class FilledFields {
  readonly #entries = new Map<Element, Entry>();
  /** A field that was filled and has had the focus ever since. */
  uncommitted?: HTMLElement;
  /** Whether `commit` has given the page something to answer. */
  hasBlurred = false;

  add(filling: Filling, wasAccepted = false): void {
    this.#entries.set(filling.field, { ...filling, wasAccepted });
  }

  /** The page has finished with the last action. What a click or a key made it clear, it has used. */
  noteDigested(wasSent: boolean): void {
    for (const entry of this.#entries.values()) {
      if (entry.holds()) entry.wasAccepted = true;
      else if (wasSent || entry.isTakenUp?.()) this.#entries.delete(entry.field);
    }
  }

  /** A wait has seen the page answer, so a field that emptied itself at once had acted on its value. */
  noteAnswered(): void {
    for (const entry of this.#entries.values()) {
      const isUsed = entry.isSent || (!entry.wasAccepted && isEmptied(entry));
      if (isUsed && !entry.holds()) this.#entries.delete(entry.field);
    }
  }

  noteSent(): void {
    this.uncommitted = undefined;
    for (const entry of this.#entries.values()) entry.isSent = true;
  }

  /** Throws if the page has taken back or changed a value. */
  check(only: (entry: Entry) => boolean = () => true): void {
    for (const entry of this.#entries.values()) {
      if (only(entry) && !entry.holds() && !entry.isTakenUp?.())
        throw new Failure(`the page changed the value that ${describe(entry.field)} was given`);
    }
  }

  checkUnsent(): void {
    this.check(({ isSent }) => !isSent);
  }

  /** Comes before a click or a key. Fills again, once, what the page has wiped; true if it did. */
  async restore(): Promise<boolean> {
    const lost = [...this.#entries.values()].filter((entry) => !entry.holds());
    const canRefill = ({ refill, wasAccepted, isSent }: Entry): boolean =>
      Boolean(refill && wasAccepted && !isSent);
    this.check((entry) => lost.includes(entry) && !canRefill(entry));
    const wiped = lost.filter(canRefill);
    for (const { field, refill } of wiped) {
      this.#entries.delete(field);
      await refill!();
    }
    return wiped.length > 0;
  }

  /** Lets a field that saves on blur do so, then gives it the focus back for whatever comes next. */
  commit(): boolean {
    const field = this.uncommitted;
    this.uncommitted = undefined;
    if (!field || !hasFocus(field)) return false;
    this.hasBlurred = true;
    moveFocus(field, null);
    moveFocus(null, field);
    this.check((entry) => entry.field === field && !isEmptied(entry));
    return true;
  }
}
