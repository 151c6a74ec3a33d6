/** Tells a page's good news from its bad. */
import { childrenOf, closest, matches, member, ownText, parentOf } from '../../engine/dom';
import type { Alarm, ComponentDraft, TargetPart } from '../types';
import { ALERT, PROBLEM } from '../verdicts';
import { steadyPart } from '../words';
import { componentFor } from './control';
import { attributeSelector, featuresOf, tagOf } from './features';
import { CONTROL, MESSAGE } from './kinds';
import { ownField } from './known';
import type { Lens } from './lens';
import { isOutOfSight } from './seen';

const GOOD = /success|^(updated|confirmation|positive)$/i;
const BAD = /error|failed|danger|warning|invalid/i;
const MESSAGE_WORD = /alert|message|notice|notification|toast|flash|snack|banner|status/i;
export const SUCCESS = '[class*="success" i],.updated,.confirmation,.positive,[data-type=success]';

export const isLegible = (element: Element): boolean => !closest(element, isOutOfSight);

/** The class or attribute that gives a message its tone. */
function markOf(element: Element, tone: RegExp): string | undefined {
  const name = [...member(element, 'classList')].find((one) => tone.test(one));
  if (name) return `.${CSS.escape(name)}`;
  const type = element.getAttribute('data-type') ?? '';
  if (tone.test(type)) return attributeSelector('data-type', type);
  return tone.test(element.getAttribute('id') ?? '') ? `#${CSS.escape(member(element, 'id'))}` : undefined;
}

/** A selector for messages of this one's tone, and not for a badge or a button of the same colour. */
function tonedSelector(element: Element, mark: string): string | undefined {
  if (MESSAGE_WORD.test(mark)) return mark;
  const holder = (one: Element | null): string | undefined =>
    one
      ? featuresOf(one).find(({ basis, text }) => basis !== 'label' && MESSAGE_WORD.test(text))?.selector
      : undefined;
  const own = holder(element) ?? (matches(element, MESSAGE) ? tagOf(element) : undefined);
  const above = holder(parentOf(element));
  return own ? own + mark : above && `${above} > ${mark}`;
}

/** The component for a message that is marked as a success. */
export function successComponent(lens: Lens, element: Element): ComponentDraft | undefined {
  const mark = markOf(element, GOOD);
  const selector =
    mark &&
    !matches(element, `${CONTROL},thead ~ * span`) &&
    lens.read(element) &&
    tonedSelector(element, mark);
  return selector ? { name: 'Success', selector } : undefined;
}

export function alarmOf(lens: Lens, element: Element): Alarm {
  const isProblem = matches(element, PROBLEM);
  return {
    sign: isProblem ? markOf(element, BAD) : undefined,
    isAlert: matches(element, ALERT),
    text: isProblem && isLegible(element) ? lens.read(element) : '',
  };
}

/** The texts of the problems on show. */
export const problemsIn = (lens: Lens): string[] => lens.shown(PROBLEM).map((one) => lens.read(one));

/** A region that says good and bad news alike is told by its words. */
export function saying(lens: Lens, component: ComponentDraft, value: string): TargetPart {
  return {
    component,
    key: { kind: 'label', field: ownField(lens, component, 'text', 'text'), value, partial: true },
  };
}

/** The longest run of a message's own words. What is set apart in it is usually a name. */
export function wordingOf(lens: Lens, region: Element): string {
  const text = lens.read(region);
  const runs = [region, ...lens.select('*', region)]
    .filter(ownText)
    .flatMap((part) => childrenOf(part, null));
  const texts = runs.flatMap((node) =>
    node.nodeType === 3 ? lens.mask(node.nodeValue!.replace(/\s+/g, ' ').trim()) : [],
  );
  return texts.filter((one) => text.includes(one)).sort((a, b) => b.length - a.length)[0] ?? text;
}

/** What `fail_on` would be, if the user points at this element as a refusal. */
export function refusalAt(lens: Lens, element: Element): TargetPart {
  const marked = closest(element, (one) => matches(one, 'body') || markOf(one, BAD) || matches(one, MESSAGE));
  const region = marked && !matches(marked, 'body') ? marked : element;
  const mark = markOf(region, BAD);
  if (mark)
    return { component: { name: 'Problem', selector: tonedSelector(region, mark) ?? tagOf(region) + mark } };
  return saying(lens, componentFor(lens, region), steadyPart(wordingOf(lens, region)));
}
