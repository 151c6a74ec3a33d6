/** Guesses which element a component meant, once its selector finds nothing. */
import { distance } from 'fastest-levenshtein';
import { isRendered, matches } from '../../engine/dom';
import type { RepairRequest, SelectorChoice } from '../types';
import { singular, wordsOf } from '../words';
import { featuresOf } from './features';
import { CHECKBOX, COMMAND, CONTROL, FIELD } from './kinds';
import type { Lens } from './lens';
import { nounOf } from './names';
import { repick } from './pick';

export interface Lost extends RepairRequest {
  name: string;
  /** As the corpus has it, without its parent's. */
  selector: string;
  /** What a step does with it. */
  op?: string;
}

const MAX_CANDIDATES = 5000;
/** The share of its name's words, or of its selector's, that an element must have. */
const MIN_SHARE = 0.5;
/** These say what kind of thing it is, and a page has many of each kind. */
const VAGUE =
  /^(data|test|testid|id|class|aria|label|name|type|role|not|has|is|nth|child|of|div|span|a|li|ul|tr|td|tbody|table|form|input|button|btn|field|link|select|row|item|text)$/;

const stems = (text: string): string[] => wordsOf(text).map(singular);

function likeness(word: string, other: string): number {
  if (word === other) return 1;
  const longest = Math.max(word.length, other.length);
  const isNear = word.startsWith(other) || other.startsWith(word) || distance(word, other) * 4 <= longest;
  return isNear && Math.min(word.length, other.length) > 2 ? 0.6 : 0;
}

/** Nothing, if no element is like it, or if several are equally so. */
export function likeliestSelector(lens: Lens, lost: Lost): SelectorChoice | undefined {
  const { name, selector, op, parentLocators, childSelectors } = lost;
  // What comes before the last compound describes other elements.
  const compound = selector
    .replace(/:(not|has)\(.*\)/g, '')
    .split(/[\s>+~](?![^[]*\])/)
    .at(-1)!;
  const clues = [name, compound].map((text) => stems(text).filter((word) => !VAGUE.test(word)));
  const kinds = stems(`${name} ${compound}`);
  // What another component finds alone is that one's.
  const taken = new Set(
    lens.known.flatMap((one) =>
      lens.matchesOf(one).length === 1 || one.ancestors.length ? lens.matchesOf(one) : [],
    ),
  );
  const scopes = parentLocators.length ? lens.select(parentLocators.join()).slice(0, 1) : [document.body];

  function scoreOf(element: Element): number {
    const isControl = matches(element, `${CONTROL},${COMMAND}`);
    if (op === 'fill' && !matches(element, `${FIELD},${CHECKBOX}`)) return 0;
    const caption = isControl && !lens.isPrivate(element) ? lens.read(element).slice(0, 60) : '';
    const marks = [...featuresOf(element).map(({ text }) => text), element.getAttribute('id'), caption];
    const own = stems(marks.join(' '));
    const best = (word: string): number => Math.max(0, ...own.map((one) => likeness(word, one)));
    const shares = clues.map((words) => words.reduce((sum, word) => sum + best(word) / words.length, 0));
    const holds = (holder: Element): number =>
      childSelectors.filter((one) => lens.select(one, holder).length).length;
    const held = element.childElementCount ? holds(element) : 0;
    // Every box around the right one holds its children too.
    const isInnermost = held > 0 && !lens.children(element).some((child) => holds(child) === held);
    const heldShare = isInnermost ? held / childSelectors.length : 0;
    if (Math.max(...shares) < MIN_SHARE && (heldShare <= MIN_SHARE || held < 2)) return 0;
    const isOfKind = [element.localName, isControl && nounOf(element)].some(
      (word) => word && kinds.includes(word),
    );
    const fit = (isOfKind ? 0.5 : 0) + (op && isControl ? 0.5 : 0);
    return shares[0]! + shares[1]! + 2 * heldShare + fit - Math.min(own.length, 20) / 100;
  }

  const scored = scopes
    .flatMap((scope) => lens.select('*', scope))
    .slice(0, MAX_CANDIDATES)
    .filter((element) => !taken.has(element))
    .map((element) => ({ element, score: scoreOf(element) }))
    .filter(({ element, score }) => score > 0 && isRendered(element))
    .sort((a, b) => b.score - a.score);
  if (!scored.length) return undefined;
  try {
    const [choice] = repick(lens, scored[0]!.element, lost);
    const found = new Set(lens.select(choice!.selector));
    const rival = scored.slice(1).find(({ element }) => !found.has(element));
    return rival?.score === scored[0]!.score && !lost.repeated ? undefined : choice;
  } catch {
    // It is not an element that could stand for the component.
    return undefined;
  }
}
