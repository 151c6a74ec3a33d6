/** Turns the pages of a list by clicking. A page load may come at any click, so its state is in `Paging`. */
import type { More } from '../../ir/types';
import { describeFailure } from '../activity/failures';
import { busyWith } from '../activity/pace';
import { closest, isRendered, rawTextOf } from '../dom';
import { looksClickable } from '../input/hit-test';
import { Failure } from '../outcomes';
import {
  isAtEnd,
  isLaterPage,
  isSameList,
  isSwitchedOff,
  PAGED_ADDRESS,
  pageMarksOf,
  wayBack,
} from '../query/page-controls';
import { MAX_DRAWN } from '../query/virtual';
import { isDisabled } from '../steps/target';
import { addPage, closePage, digestOf, endsOf, textsOf, type Entry, type Paging } from './gathered';
import { throwIfUnexplained, type Reading } from './reading';

/** Clicks in a row that bring nothing new: those that the page ignores, and those that it answers. */
const MOST_IDLE = 3;
const MOST_ALIKE = 10;
const MOST_TURNS = 10_000;

/** Where runs have left this document's lists: by control, a digest of the page, and how they came to it. */
const leftAt = new Map<string, { here: number } & Pick<Paging, 'home' | 'mode'>>();

export class Pager {
  /** Why there may be rows that it cannot reach. */
  doubt?: string;
  /** Whether the last click had the rows drawn anew, and whether it changed the page's number. */
  #isRedrawn = true;
  #hasMoved = false;
  /** Whether it had them drawn anew or asked for. Then rows like the last may be another page. */
  #wasHeeded = true;
  #before?: [digest: number, node?: Node | null];

  constructor(
    private readonly reading: Reading,
    private readonly more: More,
    readonly paging: Paging,
    private readonly rows: () => Element[],
    private readonly scope?: () => Element,
  ) {}

  #controls(): Element[] {
    const { reader, args } = this.reading;
    return reader.find(this.more.query, args, { within: this.scope?.() });
  }

  /** A pager may be shown both above the list and below it. */
  readonly #next = (): Element | undefined =>
    this.#controls().find((control) => !isSwitchedOff(control) && !isDisabled(control));

  #place(rows: Element[]): number {
    return digestOf(rows.length < MAX_DRAWN && pageMarksOf(rows[0], this.#controls()[0]));
  }

  async #click(control: () => Element | undefined): Promise<void> {
    const { reading, more, paging } = this;
    const rows = this.rows();
    this.#before = [digestOf(textsOf(rows)), rows[0]?.firstChild];
    paging.isTurning = true;
    paging.turns++;
    const { query, target } = more;
    const find: typeof reading.reader.find = (asked, ...rest) =>
      asked === query ? [control() ?? []].flat() : reading.reader.find(asked, ...rest);
    await reading.act({ op: 'click', query, target }, { ...reading.reader, find });
  }

  /** Waits for the page's answer to the last click, and throws if that is a failure. */
  async #settle(): Promise<void> {
    const { reading, paging } = this;
    const { pace, journal, timeoutMs } = reading;
    const { lastAction } = journal;
    await pace.until(timeoutMs, (isLastLook) => {
      const rows = this.rows();
      const isOld = digestOf(textsOf(rows)) === this.#before?.[0];
      // Placeholders have no text.
      const work = pace.activity.pending(
        !rows.length || !rawTextOf(rows.at(-1)!).trim() ? 'empty' : isOld ? 'old' : 'vague',
      );
      if (work && (!isLastLook || isOld || work.url)) return busyWith(work, isOld);
      journal.throwIfErrorPage();
      if (!rows.length) throwIfUnexplained(reading);
      if (!rows.length && paging.home && !isSameList(paging.home))
        throw new Failure(`the page went to ${location.pathname}, and has nothing to read`);
      const turn = lastAction?.turn ?? Infinity;
      const failure = pace.activity.failureSince(turn);
      if (failure && (isOld || !pace.activity.isAnswered(turn))) throw new Failure(describeFailure(failure));
      this.#isRedrawn = !this.#before || rows[0]?.firstChild !== this.#before[1];
      this.#wasHeeded = this.#isRedrawn || pace.activity.isAnswered(turn);
      paging.hasWorked ||= !isOld;
    });
    if (lastAction) lastAction.evidence = 'changed';
    paging.isTurning = false;
  }

  #wayBack(): Element | undefined {
    const [next] = this.#controls();
    return next || !this.scope ? wayBack(this.reading.reader, this.rows(), next) : undefined;
  }

  #here(): number {
    return digestOf([location.href, textsOf(this.rows())]);
  }

  /** Takes one step towards the first page. False once the list is there, or can get no nearer. */
  async #rewind(): Promise<boolean> {
    const { reading, paging } = this;
    // An author who asks for a page means the list to begin there.
    if (reading.tool?.steps.some(({ url }) => url && PAGED_ADDRESS.test(url))) return false;
    const { here, home, mode } = leftAt.get(JSON.stringify(this.more.query)) ?? {};
    const isWhereLeft = here === this.#here();
    // A list that has only grown still has its first rows, whatever its address says.
    if (isWhereLeft && mode === 'grows') return false;
    const rows = this.rows();
    const [content, place] = [digestOf(textsOf(rows)), this.#place(rows)];
    const isSame = content === paging.last?.content;
    const back = this.#wayBack();
    const isStuck = isSame
      ? place === paging.last!.place && (!this.#wasHeeded || !back || isAtEnd('first', back, rows))
      : content === paging.first;
    paging.idle = isSame ? paging.idle + 1 : 0;
    paging.last = { content, place };
    paging.first ??= content;
    const mayGoOn = !isStuck && back !== undefined;
    if (mayGoOn && paging.idle < MOST_ALIKE && paging.turns < MOST_TURNS) {
      await this.#click(() => this.#wayBack());
      return true;
    }
    paging.isOffFirstPage = mayGoOn || isWhereLeft || (!this.scope && isLaterPage(location.href));
    if (!isWhereLeft || home === location.href || paging.hasGoneHome) return false;
    paging.isTurning = paging.hasGoneHome = true;
    await reading.act({ op: 'goto', url: home! }, reading.reader);
    return true;
  }

  /** Resolves once a page is there to be read. The first time, that is the list's first page if it can be reached. */
  async arrive(): Promise<void> {
    const { paging } = this;
    do if (paging.isTurning) await this.#settle();
    while (!paging.home && (await this.#rewind()));
    if (paging.home) return;
    paging.last = paging.first = undefined;
    paging.home = location.href;
  }

  /** Takes what was read of this page, unless the last click has brought nothing new. */
  add(page: Entry[]): void {
    const { paging } = this;
    const { last } = paging;
    const [content, place] = [digestOf([page.length, endsOf(page)]), this.#place(this.rows())];
    const whole = digestOf([content, place]);
    this.#hasMoved = place !== last?.place;
    paging.last = { content, place };
    if (content === last?.content) {
      paging.idle++;
      if (paging.mode !== 'grows' && (this.#hasMoved || this.#isRedrawn)) paging.alike++;
    } else if (whole === paging.first) this.doubt = 'the list went back to its first page';
    else {
      paging.hasGap ||= last !== undefined && !paging.page.length;
      addPage(paging, page);
    }
    paging.first ??= whole;
    const { home, mode } = paging;
    if (mode && !this.doubt) leftAt.set(JSON.stringify(this.more.query), { here: this.#here(), home, mode });
  }

  /** Clicks for more. False at the end of the list, or once there is a `doubt`. */
  async turn(): Promise<boolean> {
    const { paging, reading } = this;
    const { pace, timeoutMs, journal } = reading;
    if (paging.turns >= MOST_TURNS) this.doubt = `the list has over ${MOST_TURNS} pages`;
    if (this.doubt) return false;
    // The control may be off only while the page is busy.
    const control = await pace.until(timeoutMs, () => {
      const next = this.#next();
      const work = !next && pace.activity.pending('empty');
      return work ? busyWith(work) : next;
    });
    const rows = this.rows();
    const mayBeAlike =
      control && paging.idle > 0 && (this.#hasMoved || this.#wasHeeded) && !isAtEnd('last', control, rows);
    if (control && paging.idle < (mayBeAlike ? MOST_ALIKE : MOST_IDLE)) {
      await this.#click(this.#next);
      return true;
    }
    // An error may come with status 200. A page that is only empty still has its pager, switched off.
    const isBroken = !rows.length && paging.mode && (control || !this.#controls().some(isRendered));
    if (paging.isOffFirstPage) this.doubt = 'the list was not on its first page, and has no way back to it';
    else if (isBroken || paging.hasGap) this.doubt = 'a page of the list has no rows';
    else if (!control) {
      // The last page may be just like the one before it. So is a list to which a click added nothing.
      if (paging.mode === 'replaces' || (this.#hasMoved && this.#isRedrawn)) closePage(paging, paging.alike);
    } else if (mayBeAlike) {
      // A list that pages by hiding rows has been read whole.
      if (rows.length && rows.every(isRendered)) this.doubt = 'page after page of the list has the same rows';
    } else if (!paging.hasWorked && closest(control, looksClickable)) {
      const hasAnswered = pace.watcher.hasReacted() || pace.activity.hasEffect(journal.lastAction!.turn);
      if (!hasAnswered) this.doubt = `the page did nothing in answer to '${this.more.target}'`;
    }
    return false;
  }
}
