/** Knows a command that has no caption by the marks of what it does: its icon, or what its handler reads. */
import type { TargetPart } from '../types';
import { isHandWritten, nameWords, pascalCase, wordsOf } from '../words';
import { member } from '../../engine/dom';
import { attributeSelector, tagOf } from './features';
import type { Lens } from './lens';
import { nounOf } from './names';
import type { RowSet } from './rows';

const ICON_CLASS = /^(bi|fa|mdi|ti|ri|pi|i|lucide|feather|dashicons)-|icon[-_]./;
const ICON_STYLE =
  /^fa-(solid|regular|light|fw|\dx)$|-(only|xs|sm|lg|xl|small|large|left|right|wrapper|button|btn)$/;
const ICON_ATTRIBUTES = ['data-icon', 'data-testid', 'href', 'src', 'title'];
/** Attributes that hold a state, or that a framework keeps for itself. */
const NO_DEED = /^data-(v-|bs-|state|focus|hover|press|active|variant|size|slot|rac|headless|radix)/;
/** This much of a drawing tells it from another. */
const PATH_LENGTH = 40;

interface Deed {
  /** Follows a tag. */
  test: string;
  words: string[];
}

function iconClassOf(element: Element): Deed[] {
  const name = [...member(element, 'classList')].findLast(
    (one) => ICON_CLASS.test(one) && !ICON_STYLE.test(one),
  );
  return name ? [{ test: `.${CSS.escape(name)}`, words: wordsOf(name).slice(1) }] : [];
}

function iconsOf(part: Element): Deed[] {
  const named = ICON_ATTRIBUTES.flatMap((name) => {
    const text = part.getAttribute(name) ?? '';
    const words = wordsOf(text.replace(/^.*[/#]|\.\w+$/g, ''));
    return /^[^?]{1,80}$/.test(text) ? { test: attributeSelector(name, text), words } : [];
  });
  return [...named, ...iconClassOf(part)].map(({ test, words }) => ({ test: `:has(${test})`, words }));
}

function attributesOf(element: Element): Deed[] {
  return [...member(element, 'attributes')].flatMap(({ name, value }) => {
    const handler = name === 'onclick' && /^[\w.]+\(/.exec(value)?.[0];
    if (handler) return { test: attributeSelector(name, handler, '^='), words: wordsOf(handler) };
    const isDeed =
      /^(title$|value$|data-)/.test(name) && !NO_DEED.test(name) && !/^(true|false)$/.test(value);
    return isDeed && isHandWritten(value)
      ? { test: attributeSelector(name, value), words: wordsOf(value) }
      : [];
  });
}

function drawingOf(part: Element): Deed[] {
  const path = part.getAttribute('d')?.slice(0, PATH_LENGTH);
  return path ? [{ test: `:has(${attributeSelector('d', path, '^=')})`, words: [] }] : [];
}

/** `data` is what the element's row is known by. */
export function byDeed(lens: Lens, element: Element, rows?: RowSet, data = ''): TargetPart | undefined {
  const tag = tagOf(element);
  const parts = lens.select('*', element);
  const others = rows?.sample.slice(1) ?? [];
  // An attribute that no other row has is about this row's record.
  const isShared = ({ test }: Deed): boolean =>
    !others.length || others.some((row) => lens.select(tag + test, row).length);
  const fits = ({ test }: Deed): boolean =>
    !(data && test.includes(data)) &&
    lens.mask(test) === test &&
    lens.select(tag + test, rows?.element).length === 1;
  const deed = [
    ...parts.flatMap(iconsOf),
    ...iconClassOf(element),
    ...attributesOf(element).filter(isShared),
    ...parts.flatMap(drawingOf),
  ].find(fits);
  if (!deed) return undefined;
  const words = nameWords(
    lens.read(element, 'title'),
    deed.words.filter((word) => word !== 'icon').join(' '),
  );
  return {
    component: { name: pascalCase([...words, nounOf(element) || 'control']), selector: tag + deed.test },
  };
}
