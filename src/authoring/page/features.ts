/** What an element can be known by, and how long each of those is likely to last. */
import { member } from '../../engine/dom';
import { isHandWritten, wordsOf } from '../words';

/** Lower is more durable. */
export const COST = {
  'test id': 1,
  id: 3,
  name: 4,
  label: 6,
  role: 8,
  attribute: 9,
  class: 11,
  tag: 16,
  structure: 30,
  position: 100,
};

export interface Feature {
  selector: string;
  basis: keyof typeof COST;
  /** The class, id or attribute value. */
  text: string;
}

const TEST_ID = /^data-(test|qa|cy|e2e|automation)(-?id)?$/;
const NAMING_ATTRIBUTE = /^data-(action|field|name|role|type|kind|slot|part|component|col|column|label|key)$/;
const ATTRIBUTES: Record<string, Feature['basis']> = {
  name: 'name',
  itemprop: 'name',
  'aria-label': 'label',
  placeholder: 'label',
  title: 'attribute',
  alt: 'attribute',
  role: 'role',
  for: 'attribute',
  part: 'attribute',
  type: 'class',
  'aria-haspopup': 'class',
  'aria-live': 'class',
};

const wordSet = (text: string): Set<string> => new Set(text.split(' '));

/** A class with one of these words comes and goes. */
const STATE_WORDS = wordSet(
  'is has not no active inactive selected current open opened closed expanded collapsed checked unchecked ' +
    'disabled enabled focus focused focusing hover hovered pressed highlighted visible invisible hidden hide ' +
    'show shown valid invalid dirty pristine touched untouched empty filled blank editing completed done ' +
    'dragging odd even first last enter leave fade animate animated scope binding',
);

/** A class that starts with one of these says how an element looks, not what it is. */
const STYLE_WORDS = wordSet(
  'flex inline block relative absolute fixed sticky static float pull clearfix justify items self align ' +
    'overflow truncate whitespace rounded shadow border bg font leading tracking uppercase lowercase capitalize ' +
    'italic underline bold cursor transition ease outline ring opacity gap space shrink grow min max sr ' +
    'tw muted d w h m mx my mt mb ml mr ms me p px py pt pb pl pr z col left right center small large xs sm md lg xl',
);
const STYLE_CLASS = /^(grid|group|peer|select-none|text-(?!field|input|box|area).*)$/;

/** Tags that say little about what an element is for. */
const PLAIN_TAG =
  /^(div|span|p|a|b|i|em|strong|small|ul|ol|li|tr|td|tbody|section|input|button|label|img|svg|slot)$/;

/** Words that every other class has. */
export const isGenericWord = (word: string): boolean =>
  /^(wrapper|container|inner|outer|root|base|control|form|input|btn|button|primary|secondary|default|outline|light|dark|danger|success|sm|lg)$/.test(
    word,
  );

const isGeneric = (identifier: string): boolean => wordsOf(identifier).every(isGenericWord);

/** Being the page's only button, or its only `.btn`, is luck. */
const isCommon = ({ basis, text }: Feature): boolean =>
  basis === 'role'
    ? /^(button|link|textbox|combobox|checkbox|group|img)$/.test(text)
    : basis === 'class' && isGeneric(text);

export const costOf = (feature: Feature): number => (isCommon(feature) ? COST.tag - 1 : COST[feature.basis]);

const classVerdicts = new Map<string, boolean>();

function isMeaningfulClass(name: string): boolean {
  if (!classVerdicts.has(name)) {
    const words = wordsOf(name);
    const isStyle = STYLE_WORDS.has(words[0]!) || STYLE_CLASS.test(name);
    // `clear-completed` is a command, where `todo-completed` is a state.
    const isState = words.some((word) => STATE_WORDS.has(word)) && !/^(clear|mark|toggle)-/.test(name);
    classVerdicts.set(name, isHandWritten(name) && !isStyle && !isState);
  }
  return classVerdicts.get(name)!;
}

export const classesOf = (element: Element): string[] =>
  [...member(element, 'classList')].filter(isMeaningfulClass);

export function attributeSelector(name: string, value: string, operator = '='): string {
  const escaped = value.replace(/["\\]/g, '\\$&').replace(/\p{Cc}/gu, (control) => CSS.escape(control));
  return `[${name}${operator}"${escaped}"]`;
}

function attributeFeature(name: string, text: string): Feature | undefined {
  const feature = (basis: Feature['basis'], selector = attributeSelector(name, text)): Feature => ({
    selector,
    basis,
    text,
  });
  if (!text.trim() || text.length > 60) return undefined;
  if (name === 'id') return isHandWritten(text) ? feature('id', `#${CSS.escape(text)}`) : undefined;
  if (name === 'href') return /^[/#][^\d?]*$/.test(text) && text !== '#' ? feature('attribute') : undefined;
  if (name === 'contenteditable') return text === 'false' ? undefined : feature('class');
  if (TEST_ID.test(name)) {
    // In `row-17`, the number belongs to one record and the rest to all of them.
    const [, stem, number] = /^(\D{2,}[-_:])(.*\d.*)$/.exec(text) ?? [];
    if (stem && number) return { ...feature('test id', attributeSelector(name, stem, '^=')), text: stem };
    return /\d\d/.test(text) ? undefined : feature('test id');
  }
  const basis = NAMING_ATTRIBUTE.test(name)
    ? 'attribute'
    : Object.hasOwn(ATTRIBUTES, name) && ATTRIBUTES[name];
  if (!basis || (name === 'role' && /^(none|presentation)$/.test(text))) return undefined;
  // A "show password" button changes the type, and `text` is the default.
  if (name === 'type' && /^(text|button|password)$/.test(text)) return undefined;
  const isProse = basis === 'label' || name === 'title' || name === 'alt';
  const lasts = isProse
    ? name === 'placeholder' || !/\d/.test(text)
    : /^[a-z]$/.test(text) || isHandWritten(text.replace(/\d$/, ''));
  return lasts ? feature(basis) : undefined;
}

/** Whether a selector holds text that is written for people, and so may quote what was typed. */
export const holdsProse = (selector: string): boolean =>
  /\[(aria-label|placeholder|title|alt|href)\^?=/.test(selector);

export const tagOf = (element: Element): string => CSS.escape(member(element, 'localName'));

/** Most durable first. Nothing generated is among them. */
export function featuresOf(element: Element): Feature[] {
  const features: Feature[] = [];
  for (const name of element.getAttributeNames()) {
    const feature = name === 'class' ? undefined : attributeFeature(name, element.getAttribute(name)!);
    if (feature) features.push(feature);
  }
  for (const text of classesOf(element)) {
    features.push({ selector: `.${CSS.escape(text)}`, basis: 'class', text });
  }
  const tag = member(element, 'localName');
  if (!PLAIN_TAG.test(tag)) features.push({ selector: tagOf(element), basis: 'tag', text: tag });
  return features.sort((a, b) => costOf(a) - costOf(b));
}

/** The names that its author gave an element, best first. One such as `form-control` says nothing. */
export function identifiersOf(element: Element): string[] {
  const naming = featuresOf(element).filter(
    ({ basis, selector }) => /^(test id|id|name)$/.test(basis) || /^(\.|\[data-)/.test(selector),
  );
  return naming.map(({ text }) => text).filter((text) => !isGeneric(text));
}

/** The prefixes of component libraries. Their classes say how a thing is built, and not what it is for. */
const LIBRARY =
  /^(Mui[A-Z]|(ant|el|ag|dt|rc|v|q|p|n|ui|bs|mat|mdc|cdk|chakra|mantine|select2|ts|bp\d|cds|pf|slds|k|e|dx|fui|sl|ion|uk|arco|semi|van|ivu|wp)[-_]|ui$)/;

/** Those of an element's identifiers that can give it a name, less an app's own prefix such as `shop-ui-`. */
export const namesOf = (element: Element): string[] =>
  identifiersOf(element).flatMap((text) => (LIBRARY.test(text) ? [] : text.replace(/^[a-z]+-ui-/, '')));
