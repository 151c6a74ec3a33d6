/** Finishes a list of which only the drawn rows have been read: by scrolling, by paging, or not at all. */
import type { Field, Row } from '../../ir/types';
import { describeFailure } from '../activity/failures';
import { LOAD_TURN } from '../activity/work';
import { Failure } from '../outcomes';
import { UNDRAWN_COLUMNS } from '../query/columns';
import { anyRowOf, claimedCountOf, columnTrackOf, isVirtual, MAX_DRAWN, trackAround } from '../query/virtual';
import { fillColumns, learnColumns } from './column-search';
import { blankKeysOf, isWholeRow, limitOf, type FieldReader, type Scope } from './fields';
import { digestOf, itemsOf, newPaging, textOf, type Entry } from './gathered';
import { Pager } from './pager';
import { drawsOthers, trackFor } from './scrolling';
import { sweep } from './virtual-list';

/** A predicate may find nothing in a feed that has no end. */
const MOST_PASSED_OVER = 20_000;
/** What the browser will keep between two documents, with room to spare. */
const MOST_CARRIED_CHARACTERS = 2_000_000;

export class Gatherer {
  readonly #limit: number;
  readonly #isFiltered: boolean;
  /** The rows of this page that have been read, while it pages by clicking. */
  #known = new Map<Element, Entry>();

  constructor(
    private readonly fields: FieldReader,
    private readonly list: Field,
    private readonly scope?: Scope,
  ) {
    const { parts, index } = list.query!;
    this.#limit = limitOf(list);
    this.#isFiltered = index !== undefined || parts.some(({ preds }) => preds);
  }

  /** The rows that a predicate leaves out still show how far a list has been drawn. */
  readonly #anyRows = (isSameLook?: boolean): Element[] =>
    this.fields.find({ query: anyRowOf(this.list.query!) }, this.scope?.(), isSameLook);

  #truncate(reason?: string | false): void {
    const { gathered } = this.fields;
    gathered.isTruncated = true;
    if (reason) gathered.remarks.rows ??= `rows may be missing: ${reason}`;
  }

  async #read(rows: Element[]): Promise<Entry[]> {
    const { fields, list, scope } = this;
    if (this.#isFiltered) await learnColumns(fields.reading, list, scope?.());
    const wanted = new Set(this.#isFiltered ? fields.find(list, scope?.()) : rows);
    const doubt = this.#isFiltered && fields.reading.reader.doubt();
    if (doubt) this.#truncate(doubt);
    const keys = rows.map((row) => digestOf(textOf(row)));
    const kept = rows.filter((row) => wanted.has(row));
    const items = fields.readRows(kept, list, scope);
    const isPartial =
      columnTrackOf(kept[0]) &&
      (blankKeysOf(list, items).length || Object.values(list.fields!).some(isWholeRow));
    if (isPartial && !(await fillColumns(fields, list, scope, kept, items))) this.#truncate(UNDRAWN_COLUMNS);
    const inOrder = items.values();
    return rows.map((row, at) => [keys[at]!, wanted.has(row) ? inOrder.next().value! : null]);
  }

  /** Must come while the items' rows are still drawn. */
  async #finishListsIn(items: Row[]): Promise<void> {
    const { fields } = this;
    const lists = Object.entries(this.list.fields!).filter(([, field]) => field.fields);
    for (const item of lists.length ? items : []) {
      const scope = fields.scopes.get(item);
      if (!fields.scopes.delete(item)) continue;
      for (const [key, list] of lists)
        item[key] = await new Gatherer(fields, list, scope).finish(item[key] as Row[]);
    }
  }

  /** Every row of the page that the list is on, if that takes scrolling. */
  async #scrolled(drawn: Element[]): Promise<Entry[] | undefined> {
    const { reading } = this.fields;
    const { query, more } = this.list;
    const [rows, within] = [this.#anyRows, this.scope?.()];
    const follows = more?.kind === 'scroll' ? this.#limit : 0;
    const track = follows
      ? trackFor(reading, more!, drawn, within)
      : query!.index === undefined && drawn.length < MAX_DRAWN && trackAround(drawn, within);
    if (!track) return undefined;
    const virtual =
      follows > 0 || isVirtual(drawn, track) || (claimedCountOf(drawn, within) > 0 && 'perhaps');
    if (!virtual) return undefined;
    if (virtual !== true && !(await drawsOthers(reading, track, rows))) {
      if (document.hidden) this.#truncate('the tab is hidden');
      return undefined;
    }

    const entries: Entry[] = [];
    let kept = 0;
    const take = async (batch: Element[]): Promise<boolean> => {
      const added = await this.#read(batch);
      const items = itemsOf(added);
      for (const entry of added) entries.push(entry);
      kept += items.length;
      await this.#finishListsIn(items);
      return kept > this.#limit || entries.length - kept > MOST_PASSED_OVER;
    };
    if (!(await sweep(reading, { track, rows, take, follows })))
      this.#truncate(document.hidden && kept <= this.#limit && 'the tab is hidden');
    return entries;
  }

  /** Reads only the rows that a click has added, if it has left the others in place. */
  async #readPage(drawn: Element[], grows: boolean): Promise<Entry[]> {
    const old = [...this.#known.keys()];
    const isAsRead = (row: Element | undefined): unknown =>
      row?.isConnected && this.#known.get(row)![0] === digestOf(textOf(row));
    const hasGrown = drawn.length > old.length && old[0]?.isConnected && (grows || isAsRead(old[0]));
    // A list may drop its first rows as it adds more.
    const overlap = !hasGrown && isAsRead(old.at(-1)) ? (drawn.indexOf(old.at(-1)!) + 1) % old.length : 0;
    if (!hasGrown) this.#known = new Map();
    const added = drawn.filter((row) => !this.#known.has(row));
    for (const [at, entry] of (await this.#read(added)).entries())
      this.#known.set(added[at]!, at < overlap ? [entry[0], null] : entry);
    return drawn.map((row) => this.#known.get(row)!);
  }

  async #paged(): Promise<Row[]> {
    const { fields, scope } = this;
    const { progress } = fields.reading;
    const paging = scope ? newPaging() : (progress.paging ??= newPaging());
    const pager = new Pager(fields.reading, this.list.more!, paging, this.#anyRows, scope);
    const isTooLarge = JSON.stringify(paging).length > MOST_CARRIED_CHARACTERS;
    do {
      await pager.arrive();
      fields.notePage();
      const page =
        (await this.#scrolled(this.#anyRows())) ??
        (await this.#readPage(this.#anyRows(), paging.mode === 'grows'));
      await this.#finishListsIn(itemsOf(page));
      pager.add(page);
      if (isTooLarge) pager.doubt = 'no more can be carried across a page load';
    } while (paging.earlier.length + itemsOf(paging.page).length <= this.#limit && (await pager.turn()));
    if (pager.doubt) this.#truncate(pager.doubt);
    if (!scope) progress.paging = undefined;
    return [...paging.earlier, ...itemsOf(paging.page)];
  }

  /** Whether a virtual list holds a match that it has not drawn. Throws if that cannot be told. */
  async hasUndrawnMatch(): Promise<boolean> {
    const isFound = itemsOf((await this.#scrolled(this.#anyRows())) ?? []).length > 0;
    if (!isFound && this.fields.gathered.isTruncated)
      throw new Failure('the list has rows that cannot be seen');
    return isFound;
  }

  /** The whole list, of which `items` are what was drawn. */
  async finish(items: Row[]): Promise<Row[]> {
    const { query, more } = this.list;
    if (more || items.length < MAX_DRAWN) {
      const isClicked = more?.kind === 'click';
      const drawn = this.#anyRows(Boolean(this.scope));
      const claimed = query!.index === undefined ? claimedCountOf(drawn, this.scope?.()) : 0;
      const isPartial = columnTrackOf(drawn[0]) ?? this.fields.hasDoubt;
      const entries = isClicked
        ? undefined
        : ((await this.#scrolled(drawn)) ?? (isPartial && (await this.#read(this.#anyRows()))));
      items = isClicked ? await this.#paged() : entries ? itemsOf(entries) : items;
      const seen = isClicked ? (this.#isFiltered ? Infinity : items.length) : (entries || drawn).length;
      if (seen < claimed && items.length <= this.#limit)
        this.#truncate(`the page says that there are ${claimed}`);
    }
    // A list may offer no more once a request of an earlier call has failed.
    const failure = more && this.fields.reading.pace.activity.latestFailure();
    if (failure && failure.turn > LOAD_TURN && !failure.isWrite) this.#truncate(describeFailure(failure));
    if (items.length > this.#limit) {
      this.#truncate();
      items = items.slice(0, this.#limit);
    }
    await this.#finishListsIn(items);
    return items;
  }
}
