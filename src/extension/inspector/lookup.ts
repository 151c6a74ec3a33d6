import { describe, isRendered, renderedAmong } from '../../engine/dom';
import { privacyRules } from '../../engine/query/privacy';
import { createReader, type Reader, type ReaderOptions } from '../../engine/query/reader';
import { placeholders } from '../../ir/template';
import { clipExcerpts } from '../../ir/excerpt';
import type { Args, IR, Predicate, Query } from '../../ir/types';
import { messageOf } from '../rpc';
import {
  type Count,
  type Evaluation,
  type Lookup,
  MAX_ROWS,
  type PrivacySource,
  type Probe,
  type Reading,
  type Refusal,
} from './commands';
import { OVERLAY_TAG } from './overlay';

/** A reader for one command. The page cannot change meanwhile, so it is searched for shadow roots once. */
export function readerFor(privacy: PrivacySource, readOwn?: ReaderOptions['readOwn']): Reader {
  let modes: Set<ShadowRootMode> | undefined;
  const roots = new Map<Element, ShadowRoot | null>();
  const open = (element: Element): ShadowRoot | null => {
    if (!roots.has(element)) {
      const isHtml = element.namespaceURI === 'http://www.w3.org/1999/xhtml';
      const mayHost = isHtml && element.localName !== OVERLAY_TAG;
      roots.set(element, mayHost ? chrome.dom.openOrClosedShadowRoot(element as HTMLElement) : null);
    }
    return roots.get(element)!;
  };
  const rules = privacyRules(privacy as IR, location);
  return createReader({
    document,
    readOwn,
    privacy: () => rules,
    shadows: { open, modes: () => modes, learn: (found) => void (modes = found) },
  });
}

const isUnbound = ({ value }: Predicate, args: Args): boolean =>
  placeholders(value).some((name) => !Object.hasOwn(args, name));

function loosen({ query, args = {} }: Lookup): Query {
  const parts = query.parts.map((part) => ({
    ...part,
    preds: part.preds?.filter((p) => !isUnbound(p, args)),
  }));
  return { ...query, parts };
}

export function find(reader: Reader, lookup: Lookup): Element[] {
  return reader.find(loosen(lookup), lookup.args, lookup);
}

export const countOf = (found: Element[]): Count => ({
  matches: found.length,
  rendered: renderedAmong(found).length,
});

function missOf(reader: Reader, reading: Reading, found: Element[]): string | undefined {
  return found.length
    ? undefined
    : clipExcerpts(reader.explainMiss(loosen(reading), reading.args, reading.text, reading));
}

/** Answers each request, a repeated one only once. One with invalid CSS does not stop the others. */
export function answerEach<Request, Answer>(
  requests: Request[],
  answer: (request: Request) => Answer,
): (Answer | Refusal)[] {
  const answers = new Map<string, Answer | Refusal>();
  return requests.map((request) => {
    const key = JSON.stringify(request);
    try {
      if (!answers.has(key)) answers.set(key, answer(request));
    } catch (error) {
      answers.set(key, { invalid: messageOf(error) });
    }
    return answers.get(key)!;
  });
}

export function evaluate(reader: Reader, reading: Reading): Evaluation {
  const found = find(reader, reading);
  const listed = found.slice(0, MAX_ROWS);
  const fields = Object.entries(reading.fields).map(([name, extractor]) => [name, { extractor }]);
  const rows = reader.readList(listed, Object.fromEntries(fields)).map((values, i) => ({
    element: clipExcerpts(describe(listed[i]!)),
    isRendered: isRendered(listed[i]!),
    values,
  }));
  return { ...countOf(found), rows, miss: missOf(reader, reading, found) };
}

/** Gives each param that a predicate compares with the first value that the page has for it. */
function sampleArgs(reader: Reader, { query }: Lookup): { args: Args; emptyPredicates: string[] } {
  const args: Args = {};
  const emptyPredicates: string[] = [];
  query.parts.forEach(({ preds = [] }, at) => {
    for (const predicate of preds.filter((one) => isUnbound(one, args))) {
      const candidates = find(reader, { query: { parts: query.parts.slice(0, at + 1) }, args });
      const read = (element: Element): string => reader.read(element, predicate.extractor);
      const sample = candidates.find(read);
      if (!sample) emptyPredicates.push(predicate.property ?? 'value');
      else if (/^\{\{[^{}]+\}\}$/.test(predicate.value))
        args[placeholders(predicate.value)[0]!] = read(sample);
    }
  });
  return { args, emptyPredicates };
}

export function probe(reader: Reader, reading: Reading): Probe {
  const found = find(reader, reading);
  const count = countOf(found);
  if (!found.length)
    return { ...count, emptyFields: [], emptyPredicates: [], miss: missOf(reader, reading, found) };
  const emptyFields = Object.entries(reading.fields)
    .filter(([, extractor]) => !found.some((element) => reader.read(element, extractor)))
    .map(([name]) => name);
  const { args, emptyPredicates } = sampleArgs(reader, reading);
  const isBound = reading.query.parts.every(({ preds = [] }) => !preds.some((one) => isUnbound(one, args)));
  const isNarrowed = Object.keys({ ...args, ...reading.args }).length > 0;
  const sample = isBound
    ? { args, ...(isNarrowed ? countOf(find(reader, { ...reading, args })) : count) }
    : undefined;
  return { ...count, emptyFields, emptyPredicates, sample };
}
