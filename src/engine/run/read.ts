/** A run's guard and its result, each judged on a page that has settled. */
import { allFields } from '../../ir/steps';
import type { Envelope, Field, Query, Return, Row, Tool } from '../../ir/types';
import { busyWith } from '../activity/pace';
import type { Moment } from '../activity/patience';
import { Failure } from '../outcomes';
import { arePlaced } from '../query/order';
import { UNDRAWN_COLUMNS } from '../query/columns';
import { hasOtherPages } from '../query/page-controls';
import { isPlaceholder, showsSpinner } from '../query/placeholder';
import { compare, type Evidence } from '../steps/evidence';
import type { Journal } from '../steps/journal';
import { newAlarms, throwIfRefused } from '../steps/refusal';
import { nearest } from '../dom';
import { learnColumns } from './column-search';
import { FieldReader, isBlank } from './fields';
import { Gatherer } from './gather';
import { errorStatusOf, isStillToCome, STILL_LOADING, throwIfUnexplained, type Reading } from './reading';
import { rowsOf, seek } from './seek';
import { hasMatch } from './undrawn';

/** The parts of a result that are looked for in the whole page. A list or a value is its own only part. */
export const partsOf = (returns: Return | undefined): [key: string, field: Field][] =>
  returns?.kind === 'object'
    ? Object.entries(returns.fields ?? {})
    : returns?.query
      ? [
          returns.kind === 'list'
            ? ['items', { fields: {}, ...returns }]
            : ['value', { ...returns, fields: undefined }],
        ]
      : [];

/** Whether the guard's query has a match. */
export async function testGuard(
  reading: Reading,
  { kind, query }: NonNullable<Tool['guard']>,
): Promise<boolean> {
  const { tool, args, reader, pace, trace, timeoutMs } = reading;
  const rows = rowsOf(query);
  // A step that looks further for the same rows says how the guard can.
  const more = tool!.steps.find(
    (step) => step.more && JSON.stringify(rowsOf(step.query!)) === JSON.stringify(rows),
  )?.more;
  const doubt = more && (await seek(reading, { op: 'waitFor', query, more, state: 'attached' }));
  const isDrawn = await pace.until(timeoutMs, () => {
    const found = reader.find(query, args);
    const work = pace.activity.pending(found.length ? 'guard' : 'empty');
    trace.aim?.(found);
    if (work) return busyWith(work);
    // Steps that run for want of a match fail by themselves on the wrong page, but not behind a failed list.
    if (!found.length && (kind === 'absent' || !errorStatusOf(reading.navigation)))
      throwIfUnexplained(reading);
    return found.length > 0 || (isStillToCome(reading, query) && STILL_LOADING);
  });
  if (await hasMatch(reading, query, isDrawn)) return true;
  const mayBePaged = !more && kind === 'absent' && query.parts.some(({ preds }) => preds);
  if (doubt || (mayBePaged && reader.find(rows).length > 1 && hasOtherPages(reader)))
    throw new Failure(`cannot tell what matches, because ${doubt || 'the list has other pages'}`);
  return false;
}

function evidenceOf({ lastAction }: Journal, query: Query, found: Element[]): Evidence {
  const before = lastAction?.sightings.get(query);
  return before && found.length < before.size ? 'changed' : compare(before, found);
}

const isDash = (value: Row[string]): boolean => typeof value === 'string' && /^[\p{P}\s]+$/u.test(value);

const isBusy = ([first]: Element[]): unknown => first && nearest(first, '[aria-busy=true]');

/** Waits until the page can be believed, and reads what is drawn of each part. */
function readDrawn(reading: Reading, parts: [string, Field][]): Promise<FieldReader> {
  const { args, reader, pace, journal, trace, timeoutMs } = reading;
  const { lastAction } = journal;
  const isVouchedFor = !lastAction || (lastAction.evidence !== undefined && lastAction.evidence !== 'old');

  return pace.until(timeoutMs, (isLastLook) => {
    const fields = new FieldReader(reading);
    const matches = parts.map(([, field]) => fields.find(field));
    trace.aim?.(matches.length > 1 ? matches.flat() : matches[0]!);
    const evidence = matches.flatMap((found, at) =>
      found.length ? evidenceOf(journal, parts[at]![1].query!, found) : [],
    );
    const olds = evidence.filter((one) => one === 'old' || one === 'redrawn').length;
    // Rows that a widget places may still be sliding into their order.
    let moment: Moment = olds ? 'old' : isVouchedFor && !matches.some(arePlaced) ? 'fresh' : 'vague';
    let work = evidence.length ? pace.activity.pending(moment) : undefined;
    if (work && !isLastLook) return busyWith(work);

    const { data, remarks } = fields.gathered;
    for (const [at, [key, field]] of parts.entries())
      // Each read sees the page as the last `find` did, and that may have left the frames out.
      data[key] = fields.read(key, field, parts.length > 1 ? fields.find(field) : matches[at]!);
    // A shell whose content is yet to come reads as blank.
    const hasBlank = Object.values(data).some(isBlank);
    if (hasBlank) work = pace.activity.pending((moment = 'empty'));
    if (work && !(isLastLook && !hasBlank && (isVouchedFor || !olds)))
      return busyWith(work, moment === 'old');

    journal.throwIfErrorPage();
    for (const one of evidence) journal.throwIfStale(one);
    if (lastAction?.alarms && !lastAction.evidence && olds && evidence.every((one) => one === 'old'))
      throwIfRefused(newAlarms(reader, lastAction.alarms), matches.flat());
    if (evidence.length < parts.length) throwIfUnexplained(reading, evidence.length * 2 > parts.length);
    const isEarly = (found: Element[], at: number): boolean =>
      found.length
        ? found.every(isPlaceholder)
        : !evidence.length && isStillToCome(reading, parts[at]![1].query!);
    if (matches.some(isEarly)) return STILL_LOADING;
    const open = pace.activity.openRequest();
    // A request that has been open for long may be a poll, unless the page shows that it is waiting.
    if (open && (Object.values(data).some(isDash) || matches.some(isBusy) || showsSpinner(reader)))
      return busyWith(open);
    if (open) remarks.open = `${open.label} is still open, so this may be out of date`;
    if (!evidence.length && Object.values(data).includes(null))
      remarks.value = `no value: ${reader.explainMiss(parts[0]![1].query!, args)}`;
    return fields;
  });
}

/** A value that reads as blank or missing may only be out of view. */
async function finishValue(fields: FieldReader, key: string, field: Field): Promise<void> {
  const { reading, gathered } = fields;
  const hasLearnt = await learnColumns(reading, field);
  if (reading.reader.doubt() === UNDRAWN_COLUMNS) throw new Failure(UNDRAWN_COLUMNS);
  const found = fields.find(field);
  if (!found.length && (await hasMatch(reading, field.query!, false)))
    throw new Failure(`${key} is not drawn; read it as a list`);
  if (!hasLearnt) return;
  if (found.length) delete gathered.remarks.value;
  gathered.data[key] = fields.read(key, field, fields.find(field));
}

const isClicked = ({ more }: Field): boolean => more?.kind === 'click';

export async function read(reading: Reading, returns: Return): Promise<Partial<Envelope>> {
  const { progress } = reading;
  const parts = partsOf(returns);
  if (progress.gathered && !progress.paging?.isTurning)
    throw new Failure('another page was loaded while the list was being read');
  const fields = progress.gathered
    ? new FieldReader(reading, progress.gathered)
    : await readDrawn(reading, parts);
  const { gathered } = fields;
  const { data, remarks } = gathered;
  for (const [key, field] of progress.gathered ? [] : parts)
    if (!field.fields && (fields.hasDoubt || isBlank(data[key]!))) await finishValue(fields, key, field);
  // A click may take the rest of the page away, so such lists come last.
  const lists = parts
    .filter(([, field]) => field.fields)
    .sort(([, a], [, b]) => +isClicked(a) - +isClicked(b));
  if (allFields(returns).some(isClicked)) progress.gathered = gathered;
  for (const [key, list] of lists.slice(gathered.finished)) {
    data[key] = await new Gatherer(fields, list).finish(data[key] as Row[]);
    gathered.finished++;
  }
  progress.gathered = undefined;

  const message = Object.values(remarks).join('; ');
  return {
    ...(returns.kind === 'object' ? { data } : data.value === null ? {} : data),
    ...(gathered.isTruncated && { truncated: true }),
    ...(message && { message }),
  };
}
