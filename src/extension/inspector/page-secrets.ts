/** The secrets that a page holds now, to be masked wherever it shows them. */
import { closest, collapse, EDITABLE, matches, writtenIn } from '../../engine/dom';
import type { Reader } from '../../engine/query/reader';
import { isSecretField } from '../../engine/query/secret-field';
import type { Query } from '../../ir/types';
import { namedTokens } from './page-tokens';

export const FIELD = `input,textarea,select,${EDITABLE}`;
/** Their value is written by the page's author, not by its user or its server. */
export const FIXED_VALUE =
  'input:is([type=checkbox],[type=radio],[type=button],[type=submit],[type=reset],[type=image])';
/** One digit of a code, masked wherever it stands, would garble the page and hide nothing. */
const MIN_SECRET_LENGTH = 3;

export interface PageSecrets {
  fields: Set<Element>;
  /** What those fields hold, and the page's tokens. */
  values: string[];
}

function matchesOf(reader: Reader, query: Query): Element[] {
  try {
    return reader.find(query, {});
  } catch {
    // A selector that the browser refuses has filled nothing.
    return [];
  }
}

/** `filled` finds what secret params go into. What the fields of the tag `alsoTyped` hold counts as well. */
export function pageSecrets(
  reader: Reader,
  roots: ParentNode[],
  filled: Query[],
  alsoTyped?: string,
): PageSecrets {
  const all = roots.flatMap((root) => [...root.querySelectorAll(FIELD)]);
  const targets = new Set(filled.flatMap((query) => matchesOf(reader, query)));
  const isSecret = (field: Element): boolean =>
    isSecretField(field, reader.labelsOf(field)) || closest(field, (one) => targets.has(one)) !== null;
  const fields = new Set(all.filter((field) => !matches(field, FIXED_VALUE) && isSecret(field)));
  const typed = all
    .filter((field) => field.localName === alsoTyped || (fields.has(field) && field.localName !== 'select'))
    .flatMap((field) => [writtenIn(field), field.textContent])
    .flatMap((value) => [value, collapse(value), value.replace(/[\s-]/g, '')])
    .filter((value) => value.length >= MIN_SECRET_LENGTH && !/^(true|false)$/.test(value));
  return { fields, values: [...typed, ...namedTokens(roots)] };
}
