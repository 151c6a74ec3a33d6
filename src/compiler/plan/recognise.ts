import type { Fault } from '../diagnostics/report';
import { PLAN_KEYS } from '../format/plan';
import { parseJson } from '../ir-file/json';
import type { SourceFile } from '../source';
import { isRecord, NOT_JSON } from './document';

const OUR_WORDS = /\b(scenario|steps|gherkin|tool|irHash)["']?\s*:/;

const isOurStep = (step: unknown): boolean =>
  isRecord(step) && ['tool', 'gherkin', 'expect'].some((key) => key in step);

function isOurs(json: unknown): boolean {
  if (!isRecord(json)) return Array.isArray(json) && json.some(isOurStep);
  if (isRecord(json.scenario) || 'irHash' in json || Object.values(json).flat().some(isOurStep)) return true;
  const hasOtherSteps = Array.isArray(json.steps) && json.steps.length > 0;
  return !hasOtherSteps && Object.keys(json).every((key) => Object.hasOwn(PLAN_KEYS, key));
}

/** For a file in `plans/`, where Terraform and others keep `*.plan.json` too. A plan with faults is still ours. */
export function whyNotOurs(file: SourceFile): Fault | undefined {
  const parsed = parseJson(file, NOT_JSON);
  if ('at' in parsed) return OUR_WORDS.test(file.text) ? undefined : { code: 'plan.syntax', ...parsed };
  if (isOurs(parsed.json)) return undefined;
  const message = 'this is left out, since it has no scenario and no step that calls a tool';
  return { code: 'plan.foreign', at: file.span(), message };
}
