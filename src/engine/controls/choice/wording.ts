/** What a widget says, as a person reads it, and which option a value means. */
import { excerpt } from '../../../ir/excerpt';
import { some } from '../../../ir/some';
import { boxOf, childrenOf, collapse, isElement, matches } from '../../dom';
import { Failure } from '../../outcomes';
import type { Reader } from '../../query/reader';
import type { ChoiceHand } from './hand';

export const TEXT_BOX =
  'textarea,input:is(:not([type]),[type=text],[type=search],[type=email],[type=number])';

/** A run of text with a gap on each side, or a field's value. */
export interface Phrase {
  text: string;
  element: Element;
}

export interface Option {
  element: Element;
  /** What it is known by, best first: its label, and then a value or a title. */
  names: string[];
  isDisabled?: boolean;
}

const plain = (text: string): string => collapse(text).normalize().toLowerCase();

export const isWordy = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

export const quoted = (text: string): string => `"${excerpt(text)}"`;

/** The matches in an element as it is laid out, through shadow roots and slots, itself included. */
export function inside(reader: Reader, root: Element, selector: string, found: Element[] = []): Element[] {
  if (matches(root, selector)) found.push(root);
  for (const child of childrenOf(root, reader.shadowOf(root)))
    if (isElement(child)) inside(reader, child, selector, found);
  return found;
}

/** One for all, since each live range slows every change to the page. */
let range: Range;

export function phrasesOf(reader: Reader, root: Element, skips?: (element: Element) => unknown): Phrase[] {
  const phrases: Phrase[] = [];
  range ??= new Range();
  let last: DOMRect | undefined;
  const visit = (element: Element): void => {
    const { display, visibility, overflow } = getComputedStyle(element);
    const isUnseen =
      display === 'none' || visibility !== 'visible' || (boxOf(element).width < 2 && overflow !== 'visible');
    if (element !== root && (isUnseen || matches(element, '[hidden],[aria-hidden=true]') || skips?.(element)))
      return;
    if (matches(element, `${TEXT_BOX},select`)) {
      const { value, selectedOptions } = element as HTMLSelectElement;
      last = undefined;
      return void phrases.push({ element, text: selectedOptions?.[0]?.label ?? value });
    }
    for (const node of childrenOf(element, reader.shadowOf(element))) {
      if (isElement(node)) visit(node);
      if (node.nodeType !== 3) continue;
      range.selectNode(node);
      const boxes = [...range.getClientRects()];
      if (!boxes[0]) continue;
      // A search marks part of a word, which is still one word.
      if (last && Math.abs(boxes[0].left - last.right) < 1 && boxes[0].top < last.bottom - 2)
        phrases.at(-1)!.text += node.nodeValue;
      else phrases.push({ element, text: node.nodeValue! });
      last = boxes.at(-1);
    }
  };
  visit(root);
  return phrases.filter((phrase) => (phrase.text = collapse(phrase.text)));
}

/** The words of an element, without the ticks and crosses beside them. */
export function wordsOf(reader: Reader, element: Element): string[] {
  const texts = phrasesOf(reader, element).map(({ text }) => text);
  return texts.some(isWordy) ? texts.filter(isWordy) : texts;
}

export const labelOf = ({ names }: Option): string => names[0]!;

/** Takes from each option the lesser names that another also answers to. */
export function toldApart(options: Option[]): Option[] {
  const bearers = new Map<string, Set<string>>();
  for (const { names } of options)
    for (const name of names) bearers.set(name, (bearers.get(name) ?? new Set<string>()).add(names[0]!));
  for (const option of options)
    option.names = option.names.map((name, at) => (at && bearers.get(name)!.size > 1 ? '' : name));
  return options;
}

/** The one option that the text names, if any. Part of a label names nothing. */
export function optionNamed(options: Option[], text: string): Option | undefined {
  const rankOf = ({ names }: Option): number =>
    names[0] === text ? 0 : names.findIndex((name) => name && plain(name) === plain(text)) + 1 || Infinity;
  const best = options.reduce((rank, option) => Math.min(rank, rankOf(option)), 9);
  const named = options.filter((option) => rankOf(option) === best);
  const [option, ...others] = named.filter(({ isDisabled }) => !isDisabled);
  if (named.length && !option) throw new Failure(`the option ${quoted(text)} is disabled`);
  // A list may repeat its usual choices at the top.
  if (others.some(({ names }) => !names[1] || names[1] !== option!.names[1]))
    throw new Failure(`${others.length + 1} options are called ${quoted(text)}`);
  return option;
}

const MAX_LISTED = 20;

/** Of a long list, those that begin most like the text are the ones to show. */
export function miss({ explainDelay }: ChoiceHand, text: string, labels: string[]): Failure {
  const likeness = (label: string): number =>
    [...`${plain(label)}\0`].findIndex((letter, at) => letter !== plain(text)[at]);
  if (labels.length > MAX_LISTED) labels.sort((a, b) => likeness(b) - likeness(a));
  return new Failure(
    `no option ${quoted(text)}${labels.length ? ` among ${some(labels, quoted, MAX_LISTED)}` : ''}${explainDelay()}`,
  );
}

export const TAKES_ONE = 'it takes one choice';
