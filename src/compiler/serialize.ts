import type { IR } from '../ir/types';
import { compareBytes } from './paths';

const PARAM = 'type description enum items properties required default';
const STEP = `op view route url query value key when target timeoutMs state dialog needs ownTimeout values count button keys to length if isThen more opens`;
const EXTRACTOR = 'kind attr state column within each join refine';

/** The order of each object's keys, by the key that holds it. Storage and messaging do not keep order. */
const KEY_ORDER = new Map(
  Object.entries({
    ir: 'version name views tools privacy ignoreRequests',
    views: 'name route',
    tools:
      'name description mode inputSchema ensureView guard steps returns guidance failOn secrets notSecrets paths onFail effect input',
    inputSchema: 'type properties required',
    properties: PARAM,
    items: PARAM,
    ensureView: 'view route',
    guard: 'kind query',
    steps: STEP,
    onFail: STEP,
    to: 'query target',
    if: 'kind query',
    more: 'kind query target',
    query: 'parts index',
    parts: 'locators preds',
    preds: 'property extractor op value ci',
    extractor: EXTRACTOR,
    each: EXTRACTOR,
    refine: 'pattern flags keep transform',
    returns: 'description kind query extractor fields more limit',
    fields: 'property query extractor type fields more limit',
    guidance: 'tool reason when view',
    failOn: 'query extractor target',
    privacy: 'level locators route',
  }).map(([holder, keys]) => [holder, keys.split(' ')]),
);

/** `isRecord` is for an object whose keys are the author's names. */
function write(value: unknown, holder: string, indent: string, isRecord = false): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const wrap = (open: string, lines: string[], close: string): string =>
    lines.length ? `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}` : open + close;
  if (Array.isArray(value))
    return wrap(
      '[',
      value.map((item) => write(item, holder, inner)),
      ']',
    );
  const object = value as Record<string, unknown>;
  const keys = isRecord ? Object.keys(object).sort(compareBytes) : KEY_ORDER.get(holder)!;
  const member = (key: string): string =>
    isRecord
      ? write(object[key], holder, inner)
      : write(object[key], key, inner, key === 'properties' || key === 'fields');
  return wrap(
    '{',
    keys.filter((key) => object[key] !== undefined).map((key) => `${JSON.stringify(key)}: ${member(key)}`),
    '}',
  );
}

/** The IR as a file: the same bytes for the same layer, and safe to inline in a `<script>`. */
export function serializeIr(ir: IR): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${write(ir, 'ir', '').replace(/[<>&\u2028\u2029]/g, escape)}\n`;
}
