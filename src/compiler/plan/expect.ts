/** Reads `expect`. Whatever could not fail, or could not hold, is an error. */
import type { Tool } from '../../ir/types';
import { quote } from '../diagnostics/report';
import { EXPECT_KEYS, LIST_KEYS, TEXT_KEYS } from '../format/plan';
import { isRecord, type JsonNode } from './document';
import type { Cell, Cells, Check, Test } from './model';
import { resultOf, whyNever, type Fields, type ResultKey } from './results';

const isCell = (value: unknown): value is Cell => value === null || typeof value !== 'object';

const checkAt = ({ position }: JsonNode, test: Test): Check[] => [{ ...test, position }];

function checksNothing(node: JsonNode, why: string): [] {
  node.refuseKey('plan.expect', `${quote(node.name)} ${why}, so it would check nothing`);
  return [];
}

function isFilledObject(node: JsonNode): boolean {
  if (!node.isObject()) return false;
  if (!node.children.size) checksNothing(node, 'is empty');
  return node.children.size > 0;
}

const testsIn = (node: JsonNode, keys: object): [string, JsonNode][] =>
  node.known(Object.keys(keys), 'plan.expect', (key) => `unknown expectation ${key} in ${quote(node.name)}`);

/** With no `fields`, as for an unknown tool, any name will do. */
const fieldsIn = (node: JsonNode, fields: Fields | undefined): [string, JsonNode][] =>
  fields
    ? node.known(Object.keys(fields), 'plan.field', (key) => `the result has no field ${key}`)
    : [...node.children];

function flag(node: JsonNode, path: string[], test: 'is' | 'absent'): Check[] {
  if (!node.must(typeof node.value === 'boolean', 'true or false')) return [];
  return checkAt(node, { path, test, expected: node.value as boolean });
}

function textChecks(node: JsonNode, path: string[]): Check[] {
  if (isCell(node.value)) return checkAt(node, { path, test: 'equals', expected: node.value });
  if (!isFilledObject(node)) return [];
  return testsIn(node, TEXT_KEYS).flatMap(([test, child]) => {
    if (test === 'absent') return flag(child, path, test);
    if (!child.must(isCell(child.value), 'text or a number')) return [];
    const expected = child.value as Cell;
    if (test === 'contains' && !String(expected ?? '')) return checksNothing(child, 'is empty');
    return checkAt(child, { path, test: test as 'equals' | 'contains', expected });
  });
}

function cellsIn(node: JsonNode, fields: Fields | undefined): Cells | undefined {
  if (!isFilledObject(node)) return undefined;
  for (const [name, child] of fieldsIn(node, fields)) {
    if (fields?.[name]!.fields)
      child.refuseKey('plan.field', `${quote(name)} is a list, and cannot be compared`);
    else child.must(isCell(child.value), 'text, a number, true, false or null');
  }
  return node.value as Cells;
}

function listChecks(node: JsonNode, path: string[], fields: Fields | undefined): Check[] {
  if (!isFilledObject(node)) return [];
  return testsIn(node, LIST_KEYS).flatMap(([key, child]) => {
    if (key === 'length' || key === 'min') {
      const expected = child.value as number;
      if (!child.must(Number.isInteger(expected) && expected >= 0, 'a whole number')) return [];
      if (key === 'min' && !expected) return checksNothing(child, 'is 0');
      return checkAt(child, { path, test: key, expected });
    }
    const rows = key === 'first' ? [child] : child.items();
    if (!rows.length) return checksNothing(child, 'is empty');
    const test = key === 'contains' ? 'includes' : (key as 'excludes' | 'first');
    return rows.flatMap((row) => {
      const expected = cellsIn(row, fields);
      return expected ? checkAt(row, { path, test, expected }) : [];
    });
  });
}

function dataChecks(node: JsonNode, fields: Fields | undefined): Check[] {
  if (!isFilledObject(node)) return [];
  return fieldsIn(node, fields).flatMap(([name, child]) => {
    // Of an unknown tool, nothing tells a list from a text.
    if (!fields) return [];
    const rows = fields[name]!.fields;
    return rows ? listChecks(child, ['data', name], rows) : textChecks(child, ['data', name]);
  });
}

function checksOf(key: string, node: JsonNode, tool: Tool | undefined): Check[] {
  if (key === 'ok' || key === 'skipped') return flag(node, [key], 'is');
  if (key === 'message') return textChecks(node, [key]);
  const wanted = (key === 'list' ? 'items' : key) as ResultKey;
  const never = tool && whyNever(tool, wanted);
  if (never) return node.refuseKey('plan.expect', never) ?? [];
  const fields = tool && resultOf(tool).fields;
  if (wanted === 'value') return textChecks(node, [wanted]);
  return wanted === 'items' ? listChecks(node, [wanted], fields) : dataChecks(node, fields);
}

export const expectsFailure = (step: JsonNode): boolean => {
  const expect = step.get('expect')?.value;
  return isRecord(expect) && expect.ok === false;
};

/** `call` is where the step names its tool. The check of `ok` comes first, since its failure explains the rest. */
export function readChecks(step: JsonNode, call: JsonNode, tool?: Tool): Check[] {
  const expect = step.get('expect');
  const entries = expect?.isObject() ? testsIn(expect, EXPECT_KEYS) : [];
  const checks = entries.flatMap(([key, node]) => checksOf(key, node, tool));
  const ok = checks.find(({ path }) => path[0] === 'ok');
  return [
    ...(ok ? [ok] : checkAt(call, { path: ['ok'], test: 'is', expected: true })),
    ...checks.filter((check) => check !== ok),
  ];
}
