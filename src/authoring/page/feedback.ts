/** Notices how the page answers an action, so that a tool can wait for the same answer. */
import { closest, contains, isRendered, matches, member, ownText, rawTextOf } from '../../engine/dom';

import type { Alarm, ComponentDraft, Feedback, TargetPart } from '../types';
import { ALERT, PROBLEM } from '../verdicts';
import { type Before, signsOf } from './before';
import { componentFor } from './control';
import { featuresOf } from './features';
import { CONTROL, DIALOG, FIELD, MESSAGE, POPUP } from './kinds';
import { extractorFor, knownFor, reuse } from './known';
import type { Lens } from './lens';
import { alarmOf, isLegible, saying, SUCCESS, successComponent, wordingOf } from './messages';
import { componentName } from './names';
import { describeRows, findRow } from './rows';
import { targetFor } from './target';

const BUSY = '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),[class*=spinner i],[class*=loading i]';
const MAX_APPEARED = 3;
const MIN_ECHO_LENGTH = 3;

export interface RowAction {
  element: Element;
  row: TargetPart;
}

export class FeedbackWatcher {
  /** The round in which each new sign was first seen. */
  readonly #seenIn = new Map<string, number>();
  readonly #busy = new Set<string>();
  readonly #messages = new Map<Element, Feedback>();
  readonly #alarms = new Map<Element, Alarm>();
  #hasAlerted = false;
  /** The menu or dialog that the action was in. */
  readonly #popup?: { element: Element; component: ComponentDraft };
  #round = 0;

  constructor(
    lens: Lens,
    /** What has been typed so far, secrets aside. */
    private readonly typed: Map<string, string>,
    /** Absent in a page that has only just loaded, where everything is new. */
    private readonly before?: Before,
    private readonly acted?: Element,
    /** The latest action in a row: this one, or one that opened the menu or dialog that this one is in. */
    private readonly inRow?: RowAction,
  ) {
    if (!acted) return;
    const popup = closest(acted, (one) => matches(one, `${DIALOG},${POPUP}`));
    if (popup) this.#popup = { element: popup, component: componentFor(lens, popup) };
  }

  #wasShown(element: Element): boolean {
    return this.before?.showed(element) ?? false;
  }

  /** Cheap enough for every change to the page, as it must be: a spinner may not last. */
  notePassing(): void {
    this.#hasAlerted ||= [...document.querySelectorAll(ALERT)].some(
      (one) => !this.#wasShown(one) && !matches(one, PROBLEM) && isRendered(one),
    );
    for (const element of document.querySelectorAll(BUSY)) {
      const isMarked = element.ariaBusy === 'true';
      const word = [...member(element, 'classList')].find((name) =>
        /^[a-z-]*(spinner|loading)[a-z-]*$/i.test(name),
      );
      const selector = isMarked ? '[aria-busy="true"]' : word ? `.${word}` : '[role="progressbar"]';
      const isNews = !this.#busy.has(selector) && (isMarked || !this.before?.signs.has(selector));
      if (isNews && matches(element, selector) && isRendered(element)) this.#busy.add(selector);
    }
  }

  /** All that could be waited for, best first. */
  assess(lens: Lens): Feedback[] {
    this.#round++;
    const fresh = lens.select('body *').filter((one) => !this.#wasShown(one) && isRendered(one));
    const busy = [...this.#busy].filter((selector) => !lens.shown(selector).length).slice(0, 1);
    const popup = this.#popup && !isRendered(this.#popup.element) ? [this.#popup.component] : [];
    this.#noteMessages(lens);
    const said = (kind: Feedback['kind'], lasts = true): Feedback[] =>
      [...this.#messages]
        .flatMap(([region, one]) => (one.kind === kind && isRendered(region) === lasts ? one : []))
        .slice(-1);
    return [
      ...busy.map((selector): Feedback => ({ kind: 'busy', component: { name: 'Busy', selector } })),
      ...said('success'),
      ...this.#echo(lens, fresh),
      ...this.#removal(lens),
      ...said('message'),
      ...this.#appeared(lens, fresh),
      ...said('success', false),
      ...said('message', false),
      ...popup.map((component): Feedback => ({ kind: 'closed', component })),
    ].filter(({ component }) => !component.unstable && !lens.quotesSecret(component.selector));
  }

  /** What a `fail_on` could have taken for a refusal since the action. */
  alarms(lens: Lens): Alarm[] {
    // A field is checked at each key, but a tool fills it at once.
    if (this.acted && matches(this.acted, FIELD)) this.#alarms.clear();
    for (const element of lens.shown(`${PROBLEM},${ALERT}`)) {
      const hasSpoken =
        this.before?.texts.has(element) && this.before.texts.get(element) !== lens.read(element);
      if (!this.#wasShown(element) || hasSpoken) this.#alarms.set(element, alarmOf(lens, element));
    }
    return [...this.#alarms.values(), ...(this.#hasAlerted ? [{ isAlert: true, text: '' }] : [])];
  }

  /** What was typed, now shown in a row of a list or in a sentence. */
  #echo(lens: Lens, fresh: Element[]): Feedback[] {
    const values = [...this.typed.values()].map((value) => value.trim()).filter(Boolean);
    if (!values.length) return [];
    const isInput = (one: Element): boolean => matches(one, `${FIELD},${POPUP}`);
    const echoes = [...new Set([...fresh, ...lens.shown(MESSAGE)])].filter(
      (one) => values.some((value) => ownText(one).includes(value)) && !closest(one, isInput),
    );
    for (const element of echoes.filter((one) => values.includes(ownText(one))).slice(0, MAX_APPEARED)) {
      const [row] = targetFor(lens, element).parts;
      if (row!.key?.kind === 'row' && row!.key.value === ownText(element)) return [{ kind: 'echo', ...row! }];
    }
    for (const element of echoes.slice(0, MAX_APPEARED)) {
      const value = values.find((one) => one.length >= MIN_ECHO_LENGTH && lens.read(element).includes(one));
      if (!value || findRow(lens, element) || !isLegible(element)) continue;
      return [{ kind: 'echo', ...saying(lens, componentFor(lens, element), value) }];
    }
    return [];
  }

  /** The row that was acted on, if no row shows its key any more. */
  #removal(lens: Lens): Feedback[] {
    if (!this.inRow) return [];
    const { element, row } = this.inRow;
    if (element !== this.acted && !this.#popup && isRendered(this.acted!)) return [];
    const { field, value } = row.key!;
    const extractor = extractorFor(lens, row.component, field);
    // An app may hand the row's elements on to the next row, so only the key tells.
    const rows = lens.select(row.component.selector);
    const isLeft = [...rows.filter((one) => member(one, 'contains').call(one, element)), ...rows].some(
      (one) => lens.read(one, extractor) === value && isRendered(one),
    );
    return isLeft ? [] : [{ kind: 'removed', ...row }];
  }

  #noteMessages(lens: Lens): void {
    for (const region of lens.shown(`${MESSAGE},${SUCCESS}`).filter(isLegible)) {
      const quote = lens.read(region);
      const isOld = this.#wasShown(region) && quote === this.before?.texts.get(region);
      const isBad = matches(region, PROBLEM) || lens.shown(PROBLEM, region).length > 0;
      if (!quote || isOld || isBad || /(…|\.\.\.)$/.test(quote)) continue;
      const success = successComponent(lens, region);
      if (success) this.#messages.set(region, { kind: 'success', component: success, quote });
      else if (matches(region, MESSAGE)) {
        // A refusal may come in the same place.
        const part = saying(lens, componentFor(lens, region), wordingOf(lens, region));
        this.#messages.set(region, { kind: 'message', ...part, quote });
      }
    }
  }

  /** Elements of a kind that the page did not show before. What came last says most about being done. */
  #appeared(lens: Lens, fresh: Element[]): Feedback[] {
    const { before } = this;
    if (!before) return [];
    const found = new Map<Element, { sign: string; round: number; weight: number }>();
    for (const element of fresh) {
      const sign = signsOf(element).find((one) => !before.signs.has(one));
      if (!sign) continue;
      if (!this.#seenIn.has(sign)) this.#seenIn.set(sign, this.#round);
      const round = this.#seenIn.get(sign)!;
      const isPart = closest(element, (one) => found.get(one)?.round === round && found.get(one)!.weight);
      const isDetail = isPart || matches(element, `${BUSY},${PROBLEM}`) || contains(this.acted!, element);
      const { length } = rawTextOf(element).trim();
      if (isDetail || !length || !isLegible(element)) continue;
      const isTelling = featuresOf(element).length && !matches(element, CONTROL);
      found.set(element, { sign, round, weight: isTelling ? length : 0 });
    }
    const firsts = new Map([...found].reverse().map((entry) => [entry[1].sign, entry]));
    return [...firsts.values()]
      .sort(([, one], [, other]) => other.round - one.round || other.weight - one.weight)
      .slice(0, MAX_APPEARED)
      .flatMap(([element, { sign }]) => this.#newcomer(lens, element, sign) ?? [])
      .map((component) => ({ kind: 'appeared', component }));
  }

  #newcomer(lens: Lens, element: Element, sign: string): ComponentDraft | undefined {
    if (lens.select(sign).some((one) => this.before!.passedOver(one) && isRendered(one))) return undefined;
    const isNew = (all: Element[]): boolean => all.every((one) => !this.#wasShown(one) && matches(one, sign));
    const row = findRow(lens, element);
    const rows = row?.element === element ? describeRows(lens, row) : undefined;
    if (rows && isNew(rows.all)) return rows.component;
    // A label, an id or a link of one row would not be there for other arguments.
    if (row && !/^(\.|\[data-test|\[role)/.test(sign)) return undefined;
    const known = knownFor(lens, element, isNew);
    return known ? reuse(known) : { name: componentName(lens, element), selector: sign };
  }
}
