import type { QuerySite, SourceIndex } from '../../compiler/types';
import type { Reader } from '../../engine/query/reader';
import { clipExcerpts } from '../../ir/excerpt';
import { isSamePath, readsOf, type Read as ResultRead } from '../../ir/reads';
import { placeholders } from '../../ir/template';
import type { Extractor, IR, Query, Tool } from '../../ir/types';

/** A property that is read from the matches of a query, or compared with an argument. */
export interface Read {
  /** How a message names it. */
  label: string;
  extractor: Extractor;
  /** The elements that it is read from. */
  query: Query;
  rows: number;
  hasValue: boolean;
}

/** A capture keeps no markup, typed text or grid, so an empty read of these proves nothing. */
const isCaptured = ({ kind, state, each }: Extractor): boolean =>
  kind !== 'inner_html' && kind !== 'cell' && state !== 'value' && (!each || isCaptured(each));

/** A query with whatever depends on an argument left out. */
function withoutParams({ parts, index }: Query): Query {
  const isLiteral = ({ value }: { value: string }): boolean => !placeholders(value).length;
  return {
    parts: parts.map(({ locators, preds }) => ({ locators, preds: preds?.filter(isLiteral) })),
    index: parts.every(({ preds = [] }) => preds.every(isLiteral)) ? index : undefined,
  };
}

function propertiesOf(written: Query, query: Query, result?: ResultRead): Read[] {
  const compared = written.parts.flatMap(({ preds = [] }, at) =>
    preds
      .filter(({ value }) => placeholders(value).length)
      .map(({ property, extractor }) => ({
        label: `the property "${property}"`,
        extractor,
        query: { parts: query.parts.slice(0, at + 1) },
      })),
  );
  const fields = Object.entries(result?.fields ?? {}).map(([name, extractor]) => ({
    label: `the field "${name}"`,
    extractor,
    query,
  }));
  const returned = result?.extractor
    ? [
        {
          label: result.path.length ? `the field "${result.path.at(-1)}"` : 'the returned value',
          extractor: result.extractor,
          query,
        },
      ]
    : fields;
  return [...compared, ...returned]
    .filter(({ extractor }) => isCaptured(extractor))
    .map((read) => ({ ...read, rows: 0, hasValue: false }));
}

/** The view on which a query runs, as far as the tool says: the last that it waited for or went to. */
function viewOf(
  { role, step, components }: QuerySite,
  { steps, ensureView }: Tool,
  views: Set<string>,
): string | undefined {
  const before = role === 'returns' || role === 'paging' ? steps : steps.slice(0, step ?? 0);
  const arrival = before.findLast(({ op, view }) => view !== undefined || op === 'goto');
  if (arrival) return arrival.view ?? (views.has(arrival.target!) ? arrival.target : undefined);
  return ensureView?.view ?? components.find(({ view }) => view)?.view;
}

/** What the captures have shown of one query so far. They are judged as a union. */
export class Check {
  readonly site: QuerySite;
  /** Undefined if the query may run on any page. */
  readonly view: string | undefined;
  readonly reads: Read[];
  captures = 0;
  hasMatch = false;
  /** Why it matched nothing in the last capture. */
  miss = '';
  /** Why the DOM library could not evaluate it. */
  failure?: string;
  readonly #query: Query;

  constructor(site: QuerySite, tool: Tool, views: Set<string>) {
    this.site = site;
    this.view = viewOf(site, tool, views);
    const result =
      site.role === 'returns'
        ? readsOf(tool.returns).find(({ path }) => isSamePath(path, site.path))
        : undefined;
    const written = result?.query ?? site.query!;
    this.#query = withoutParams(written);
    this.reads = propertiesOf(written, this.#query, result);
  }

  run(reader: Reader): void {
    this.captures++;
    try {
      this.hasMatch ||= reader.find(this.#query, {}, { every: true }).length > 0;
      if (!this.hasMatch)
        this.miss = clipExcerpts(reader.explainMiss(this.#query, {}, this.site.text, { every: true }));
      for (const read of this.reads.filter(({ hasValue }) => !hasValue)) {
        const rows = reader.find(read.query, {}, { every: true });
        read.rows += rows.length;
        read.hasValue = rows.some((row) => reader.read(row, read.extractor));
      }
    } catch (error) {
      this.failure = (error as Error).message;
    }
  }
}

export function checksOf(ir: IR, { queries }: SourceIndex): Check[] {
  const tools = new Map(ir.tools.map((tool) => [tool.name, tool]));
  const views = new Set(ir.views.map(({ name }) => name));
  return queries.map((site) => new Check(site, tools.get(site.tool)!, views));
}
