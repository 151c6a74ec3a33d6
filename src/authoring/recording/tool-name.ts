import type { Feedback, RecordedAction } from '../types';
import { PAGE_VERB } from '../views';
import { kindOf, nameWords, wordsOf } from '../words';
import { entryIn, targetOf } from './tidy';

const NOUNS = new Set([
  'button',
  'link',
  'field',
  'element',
  'text',
  'checkbox',
  'select',
  'option',
  'control',
]);

/** Buttons that say that something is being done, but not what. */
const VAGUE = /^(ok|okay|yes|go|done|next|continue|confirm)$/;

const SENDS = /^(save|submit)$/;

/** Buttons that make a change last, whatever it was. */
const COMMITS = /^(save|submit|apply|deploy|commit)$/;
const CHANGES = /^(delete|remove|move|rename|edit|duplicate|enable|disable)$/;

/** Buttons that carry out what was chosen beside them. */
const RUNS = /^(run|apply|go)$/;
const CREATES = /^(create|add|new)$/;
const REPORT = /^(?:(?:the|your) )?(?!\w+ly )(?!you )(\w+) (?:was |has been )?(?:sent|\w+ed)\b/i;

const subjectOf = (name = ''): string[] => wordsOf(name).filter((word, at) => at === 0 || !NOUNS.has(word));

interface Subjects {
  /** The row that the task added. */
  made: string[];
  /** The row that it acted on. */
  row: string[];
  /** The first of those, or else the view. */
  subject: string[];
  /** The last param. */
  param: string[];
  /** Several fields were filled, and then sent with Enter. */
  isForm: boolean;
}

function verbOf(action: RecordedAction, { made, row, subject, param, isForm }: Subjects): string[] {
  if (action.op === 'keypress') return /Delete|Backspace/.test(action.key) ? ['delete', ...subject] : [];
  if (action.op === 'unsupported' || action.op === 'hover') return [];
  if (action.op === 'drag') return ['move', ...subject];
  if (action.op === 'upload') return ['upload', ...wordsOf(action.entry.name)];
  if (action.op === 'choose') return ['choose', ...wordsOf(action.entry.name)];
  const { parts, label, tooltip = '' } = action.target;
  const { component, key } = parts.at(-1)!;
  if (action.op === 'fill') {
    const { name, type, value } = action.entry;
    if (type === 'boolean' && parts.length > 1) return [value === 'true' ? 'check' : 'uncheck', ...subject];
    if (made.length) return ['add', ...made];
    if (/search|query|filter/.test(name)) return ['search', ...subject];
    return isForm ? ['submit', ...(subject.length ? subject : ['form'])] : ['set', ...wordsOf(name)];
  }
  if (key?.kind === 'choice' || (key?.kind === 'command' && !row.length && param.length))
    return ['choose', ...(param.length ? param : ['option'])];
  const words = key?.kind === 'row' ? [] : nameWords(label.replace(/\S*\d\S*/g, ''));
  const isTitle =
    parts.length > 1 && /^(title|text|link|name|element)$/.test(wordsOf(component.name).at(-1) ?? '');
  if (!words.length && (key || isTitle)) return ['open', ...subject];
  if (!words.length && made.length) return ['add', ...made];
  const verb = words.length ? words : subjectOf(component.name);
  if (!words.length && verb.join() === row.join()) return ['press', ...row];
  // "Create new contact" says what "Create" does.
  const fuller = nameWords(tooltip.replace(/ new\b|\S*\d\S*/gi, ''));
  if (verb.length === 1 && !subject.length && fuller.length === 2 && fuller[0] === verb[0]) return fuller;
  return verb.length === 1 ? [...verb, ...subject.filter((word) => word !== verb[0])] : verb;
}

/** "Message", of "Message sent successfully". A name that was typed is no kind of thing. */
function reportedSubject(actions: RecordedAction[], feedback: Feedback[]): string[] {
  const quote = feedback.find(({ kind }) => kind === 'success')?.quote ?? '';
  const [noun] = wordsOf(REPORT.exec(quote)?.[1] ?? '');
  return noun && !actions.some((one) => wordsOf(entryIn(one)?.value ?? '').includes(noun)) ? [noun] : [];
}

interface Setting {
  feedback: Feedback[];
  view: string;
  lastParam?: string;
  /** What the rows that the tool returns are called. */
  found?: string[];
}

/** Named for the action that finished the task, and for what it acted on or made. */
export function toolNameFor(
  actions: RecordedAction[],
  { feedback, view, lastParam = '', found }: Setting,
): string {
  const rowOf = (
    parts = targetOf(actions.findLast((one) => targetOf(one)?.parts[0]!.key?.kind === 'row'))?.parts,
  ): string[] =>
    subjectOf(kindOf(parts?.findLast(({ key }) => key?.kind === 'row')?.component.name ?? '', view));
  const made = rowOf(feedback.filter(({ kind }) => kind === 'echo'));
  const subject =
    [made, rowOf(), view === 'Home' ? reportedSubject(actions, feedback) : wordsOf(view)].find(
      ({ length }) => length,
    ) ?? [];
  const isForm = actions.at(-1)?.op === 'keypress' && actions.filter(entryIn).length > 1;
  const names = actions
    .map((action) => verbOf(action, { made, row: rowOf(), subject, param: wordsOf(lastParam), isForm }))
    .filter(({ length }) => length);
  const [lastVerb = ''] = names.at(-1) ?? [];
  const verbs = new Set(names.map(([verb]) => verb));
  const page = wordsOf(view);
  // On `/books/add`, the page says what Save does.
  if (page.length > 1 && PAGE_VERB.test(page[0]!) && (VAGUE.test(lastVerb) || SENDS.test(lastVerb)))
    return page.join('_');
  if (lastVerb === 'search' && found) return ['search', ...found].join('_');
  if (RUNS.test(lastVerb) && rowOf().length && actions.at(-2)?.op === 'choose')
    return ['run', ...rowOf(), ...wordsOf(lastParam)].join('_');
  const opening = names.find(([verb, noun]) => CREATES.test(verb!) && noun);
  if (SENDS.test(lastVerb) && opening && !rowOf().length) return ['add', ...opening.slice(1)].join('_');
  if (COMMITS.test(lastVerb) && rowOf().length) {
    const change = names.findLast(([verb]) => CHANGES.test(verb!));
    if (change) return change.join('_');
    if ((verbs.has('open') || verbs.has('press')) && verbs.has('set')) return ['edit', ...rowOf()].join('_');
  }
  if (VAGUE.test(lastVerb) && actions.filter(entryIn).length > 1)
    return ['submit', ...(subject.length ? subject : ['form'])].join('_');
  return (names.findLast(([verb]) => !VAGUE.test(verb!)) ?? names.at(-1) ?? ['press', 'key']).join('_');
}

/** A name is ASCII, so it says nothing of a button that is labelled in another script. This does. */
export function foreignDescription(actions: RecordedAction[]): string {
  const label = targetOf(actions.findLast(({ op }) => op === 'click'))?.label ?? '';
  return /\p{L}/u.test(label) && !wordsOf(label).length ? `Press "${label}".` : '';
}
