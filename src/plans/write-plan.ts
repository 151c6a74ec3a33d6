/** Writes the plan that a person has chosen from a proposal. */
import { PLAN_FOLDER, PLAN_SUFFIX, planNameOf } from '../compiler/paths';
import type { Test } from '../compiler/plan/model';
import { asPlainText } from '../compiler/plan/placeholders';
import { mapTexts } from '../ir/secrets';
import type { Proposal, ProposedStep, Variable } from './propose';

export interface Choices {
  title: string;
  /** The name of a plan to run first. */
  before?: string;
  /** By key, what the person ticked or unticked. */
  ticks: Record<string, boolean>;
}

type Json = Record<string, unknown>;

const WIDTH = 100;
const LONGEST_NAME = 60;

export const isTicked = (
  { ticks }: Pick<Choices, 'ticks'>,
  one: { key: string; isTicked: boolean },
): boolean => ticks[one.key] ?? one.isTicked;

/** An address must stay one. */
export const madeUnique = (text: string): string =>
  /^[^\s@]+@[^\s@]+$/.test(text)
    ? asPlainText(text).replace('@', '.{{unique}}@')
    : `${asPlainText(text)}${/\s/.test(text) ? ' ' : '-'}{{unique}}`;

/** What is short stays on one line, and each step has lines of its own, so that changes merge well. */
function format(value: unknown, indent = '', taken = 0): string {
  if (typeof value !== 'object' || !value) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const label = (key: string): string => (Array.isArray(value) ? '' : `${JSON.stringify(key)}: `);
  const parts = entries.map(([key, item]) => label(key) + format(item, `${indent}  `, label(key).length));
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const gap = Array.isArray(value) || !parts.length ? '' : ' ';
  const line = open + gap + parts.join(', ') + gap + close;
  const fits = indent.length > 2 || (indent && !Array.isArray(value));
  if (fits && !line.includes('\n') && indent.length + taken + line.length < WIDTH) return line;
  return `${open}\n${parts.map((part) => `${indent}  ${part}`).join(',\n')}\n${indent}${close}`;
}

function expectOf(tests: Test[]): Json {
  const expect: Json = {};
  for (const { path, test, expected } of tests) {
    if (test === 'is') {
      expect[path[0]!] = expected;
      continue;
    }
    const keys = path[0] === 'items' ? ['list'] : path;
    const holder = keys.reduce(
      (outer, key) => (Object.hasOwn(outer, key) ? outer[key] : (outer[key] = {})) as Json,
      expect,
    );
    if (test !== 'includes') holder[test] = expected;
    else holder.contains = holder.contains ? [holder.contains, expected].flat() : expected;
  }
  return expect;
}

export function writePlan({ steps, variables }: Proposal, choices: Choices): string {
  const kept = steps.filter((step) => isTicked(choices, step));
  const indexOf = ({ source }: Variable): number => kept.findIndex(({ key }) => key === source?.step);
  const used = variables.filter((one) => isTicked(choices, one) && (!one.source || indexOf(one) >= 0));
  const idAt = (at: number): string => `${kept[at]!.tool!.replace(/[^\w-]/g, '_')}_${at + 1}`;
  const standIn = (variable: Variable): string =>
    variable.source
      ? `{{steps.${idAt(indexOf(variable))}.${variable.source.path.join('.')}}}`
      : madeUnique(variable.text);

  function write(step: ProposedStep, at: number): Json {
    const known = used.filter((one) => indexOf(one) < at);
    const filled = <Data>(data: Data, isPartEnough: boolean): Data =>
      mapTexts(data, (text) => {
        const variable =
          known.find((one) => one.text === text) ??
          known.find((one) => isPartEnough && text.includes(one.text));
        return variable
          ? text.split(variable.text).map(asPlainText).join(standIn(variable))
          : asPlainText(text);
      });
    const secrets = step.secrets.map((name) => [name, `{{secret.${name}}}`]);
    const params = { ...filled(step.params, false), ...Object.fromEntries(secrets) };
    const tests = step.offers
      .filter((offer) => isTicked(choices, offer))
      .map(({ test }) => ({ ...test, expected: filled(test.expected, true) }) as Test);
    const expect = { ...(!step.isOk && { ok: false }), ...expectOf(tests) };
    const unlessEmpty = (json: Json): Json | undefined => (Object.keys(json).length ? json : undefined);
    return {
      id: used.some((one) => indexOf(one) === at) ? idAt(at) : undefined,
      tool: step.tool,
      open: step.open && asPlainText(step.open),
      params: unlessEmpty(params),
      expect: unlessEmpty(expect),
    };
  }
  const { title: name, before } = choices;
  return `${format({ version: 1, scenario: { name }, before, steps: kept.map(write) })}\n`;
}

/** A path that no file has, whatever the case of its letters, with a name that no plan has. */
export function freePlanPath(title: string, taken: string[]): string {
  const words = title
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['plan'];
  const stem = [...words.join('-')].slice(0, LONGEST_NAME).join('').replace(/-$/, '');
  const names = new Set(taken.map((path) => planNameOf(path).toLowerCase()));
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${stem}-${number}` : stem;
    if (!names.has(name)) return `${PLAN_FOLDER}/${name}${PLAN_SUFFIX}`;
  }
}
