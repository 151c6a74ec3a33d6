/** Notices how the page answers an action, so that a tool can wait for the same answer. */
import { closest, isRendered, matches, parentOf } from '../../engine/dom';
import { ownText } from '../../engine/text';
import type { Feedback, Target } from '../types';
import { featuresOf, tagOf } from './features';
import { CONTROL, DIALOG, FIELD, MESSAGE } from './kinds';
import { draft, knownFor, reuse } from './known';
import type { Lens } from './lens';
import { componentName } from './names';
import { describeRows, findRow } from './rows';
import { componentFor, ownField, targetFor } from './target';

const BUSY = '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),[class*=spinner i],[class*=loading i]';
const MAX_APPEARED = 3;
const MIN_ECHO_LENGTH = 3;

/** The selectors that would show that this element is there. */
function signsOf(element: Element): string[] {
  const own = featuresOf(element).map(({ selector }) => selector);
  const parent = own.length ? null : parentOf(element);
  return parent ? featuresOf(parent).map(({ selector }) => `${selector} > ${tagOf(element)}`) : own;
}

const alone = (component: Target['parts'][0]['component']): Target => ({ parts: [{ component }], label: '' });

export class FeedbackWatcher {
  /** Absent in a page that has only just loaded, where everything is new. */
  readonly #before?: { signs: Set<string>; shown: Set<Element>; texts: Map<Element, string> };
  /** The round in which each new sign was first seen. */
  readonly #seenIn = new Map<string, number>();
  readonly #busy = new Map<string, Feedback>();
  readonly #messages = new Map<Element, Feedback>();
  readonly #dialog?: { element: Element; target: Target };
  #round = 0;

  constructor(
    lens: Lens,
    /** What has been typed so far, secrets aside. */
    private readonly typed: Map<string, string>,
    private readonly acted?: { element: Element; target?: Target },
  ) {
    if (!acted) return;
    const shown = lens.shown('body *');
    this.#before = {
      signs: new Set(shown.flatMap(signsOf)),
      shown: new Set(shown),
      texts: new Map(lens.select(MESSAGE).map((region) => [region, lens.read(region, 'text')])),
    };
    const dialog = closest(acted.element, (one) => matches(one, DIALOG));
    if (dialog) this.#dialog = { element: dialog, target: alone(componentFor(lens, dialog)) };
  }

  /** Cheap enough for every change to the page, as it must be: a spinner may not last. */
  get mayBeBusy(): boolean {
    return [...document.querySelectorAll(BUSY)].some((one) => !this.#before?.shown.has(one) || one.ariaBusy);
  }

  noteBusy(lens: Lens): void {
    for (const element of lens.shown(BUSY)) {
      const word = [...element.classList].find((name) => /^[a-z-]*(spinner|loading)[a-z-]*$/i.test(name));
      const selector =
        element.ariaBusy === 'true' ? '[aria-busy="true"]' : word ? `.${word}` : '[role="progressbar"]';
      if (!matches(element, selector) || this.#before?.signs.has(selector)) continue;
      this.#busy.set(selector, { kind: 'busy', target: alone({ name: 'Busy', selector }) });
    }
  }

  /** All that could be waited for, best first. */
  assess(lens: Lens): Feedback[] {
    this.#round++;
    this.noteBusy(lens);
    const shown = lens.shown('body *');
    const busy = [...this.#busy].filter(([selector]) => !lens.shown(selector).length);
    const dialog = this.#dialog && !isRendered(this.#dialog.element) ? this.#dialog.target : undefined;
    const [lasting, passed] = this.#readMessages(lens);
    return [
      ...busy.slice(0, 1).map(([, feedback]) => feedback),
      ...this.#echo(lens, shown),
      ...this.#removal(lens),
      ...lasting,
      ...this.#appeared(lens, shown),
      ...passed,
      ...(dialog ? [{ kind: 'closed' as const, target: dialog }] : []),
    ];
  }

  /** What was typed, now shown in a row of a list or in a sentence. */
  #echo(lens: Lens, shown: Element[]): Feedback[] {
    const values = [...this.typed.values()].map((value) => value.trim()).filter(Boolean);
    if (!values.length) return [];
    const isNew = (one: Element): boolean => !this.#before?.shown.has(one) || matches(one, MESSAGE);
    const texts = shown.filter((one) => isNew(one) && !matches(one, `${FIELD},option,[role=option]`));
    for (const element of texts.filter((one) => values.includes(ownText(one)))) {
      const { parts } = targetFor(lens, element);
      const at = parts.findIndex(({ key }) => key?.kind === 'row' && key.value === ownText(element));
      if (at === 0) return [{ kind: 'echo', target: { parts: parts.slice(0, 1), label: '' } }];
    }
    for (const value of values.filter(({ length }) => length >= MIN_ECHO_LENGTH)) {
      const element = texts.find((one) => ownText(one).includes(value) && !findRow(lens, one));
      const component = element && componentFor(lens, element);
      if (!component || component.unstable || !lens.read(element).includes(value)) continue;
      const key = {
        kind: 'label' as const,
        field: ownField(lens, component, 'text', 'text'),
        value,
        partial: true,
      };
      return [{ kind: 'echo', target: { parts: [{ component, key }], label: '' } }];
    }
    return [];
  }

  /** The row that was acted on, if no row has its key any more. */
  #removal(lens: Lens): Feedback[] {
    const [first] = this.acted?.target?.parts ?? [];
    const { key, component } = first ?? {};
    if (key?.kind !== 'row' || (this.acted!.target!.parts[1]?.key && this.acted!.target!.parts.length > 2))
      return [];
    const isLeft = lens
      .shown(component!.selector)
      .some((row) =>
        [row, ...lens.select('*', row)].some(
          (one) => lens.read(one) === key.value || ownText(one) === key.value,
        ),
      );
    return isLeft || isRendered(this.acted!.element)
      ? []
      : [{ kind: 'removed', target: { parts: [first!], label: '' } }];
  }

  /** Live regions that have spoken: those that still show, and those that have gone again. */
  #readMessages(lens: Lens): [Feedback[], Feedback[]] {
    for (const region of lens.shown(MESSAGE)) {
      const text = lens.read(region);
      const before = this.#before?.texts.get(region);
      if (!text || text === before || /(…|\.\.\.)$/.test(text)) continue;
      const component = componentFor(lens, region);
      // A region that was there all along only counts once it says the same again.
      const start = /^\p{L}+/u.exec(text)?.[0];
      const wasThere = this.#before?.shown.has(region);
      if (component.unstable || (wasThere && (!start || before?.includes(start)))) continue;
      const field = ownField(lens, component, 'text', 'text');
      const key = wasThere ? { kind: 'label' as const, field, value: start!, partial: true } : undefined;
      this.#messages.set(region, {
        kind: 'message',
        target: { parts: [{ component, key }], label: '' },
        quote: text,
      });
    }
    const pick = (lasts: boolean): Feedback[] =>
      [...this.#messages]
        .filter(([region]) => isRendered(region) === lasts)
        .map(([, feedback]) => feedback)
        .slice(-1);
    return [pick(true), pick(false)];
  }

  /** Elements of a kind that the page did not show before. What came last says most about being done. */
  #appeared(lens: Lens, shown: Element[]): Feedback[] {
    if (!this.#before) return [];
    const found = new Map<Element, { sign: string; round: number }>();
    for (const element of shown) {
      const sign = signsOf(element).find((one) => !this.#before!.signs.has(one));
      if (!sign || matches(element, BUSY)) continue;
      if (!this.#seenIn.has(sign)) this.#seenIn.set(sign, this.#round);
      // What was there already has only changed its state, and a part of a newcomer adds nothing.
      const round = this.#seenIn.get(sign)!;
      const isPart = closest(element, (one) => found.get(one)?.round === round);
      if (!this.#before.shown.has(element) && !isPart) found.set(element, { sign, round });
    }
    const weight = (element: Element): number => (matches(element, CONTROL) ? 0 : element.textContent.length);
    const ranked = [...found].sort(
      ([a, one], [b, other]) => other.round - one.round || weight(b) - weight(a),
    );
    const distinct = ranked.filter(
      ([, { sign }], at) => ranked.findIndex(([, one]) => one.sign === sign) === at,
    );
    return distinct.slice(0, MAX_APPEARED).flatMap(([element, { sign }]): Feedback[] => {
      const row = findRow(lens, element);
      const isNew = (all: Element[]): boolean => all.every((one) => matches(one, sign));
      const rows = row?.element === element ? describeRows(lens, row) : undefined;
      if (rows && !rows.component.unstable && isNew(rows.all))
        return [{ kind: 'appeared', target: alone(rows.component) }];
      // A label or a link of one row would not be there for other arguments.
      if (row && !this.#before!.shown.has(row.element) && !/^(\.|\[data-|\[role)/.test(sign)) return [];
      const known = knownFor(lens, element, isNew);
      const choice = { selector: sign, matches: 1, basis: '' };
      return [
        {
          kind: 'appeared',
          target: alone(known ? reuse(known) : draft(componentName(lens, element), choice)),
        },
      ];
    });
  }
}
