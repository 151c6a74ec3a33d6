import type * as z from 'zod';
import { irSchema } from '../ir/schema';
import { splitSelectorList } from '../ir/selector';
import { STEP_TRAITS } from '../ir/steps';
import type { IR } from '../ir/types';
import { IR_VERSION } from '../ir/vocabulary';
import { scoped } from './corpus/path';
import type { Code } from './diagnostics/codes';
import { among, quote, Report } from './diagnostics/report';
import { checkIr, type Problem } from './ir-file/check';
import { locate, parseJson, TOO_DEEP, tooDeep, type JsonPath } from './ir-file/json';
import { RESERVED_KEY } from './layer/params';
import { toolNameProblem } from './layer/tool';
import { LIMITS } from './limits';
import { fileSizeFault } from './size';
import { SourceFile } from './source';
import type { Diagnostic } from './types';

type Json = Record<string, unknown>;

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;

function explainIssue(issue: z.core.$ZodIssue): Problem {
  const { path } = issue;
  // The issue of a step with an unknown op holds the whole step.
  const isOp = issue.code === 'invalid_union' && path.at(-1) === 'op';
  const input = isOp ? (issue.input as Json).op : issue.input;
  const key = String(path.findLast((step) => typeof step === 'string'));
  if (input === undefined) return { path, message: `${quote(key)} is missing` };
  if (issue.code === 'invalid_format')
    return { path, message: toolNameProblem(String(input)) ?? issue.message };
  const values = isOp ? Object.keys(STEP_TRAITS) : issue.code === 'invalid_value' && issue.values;
  if (!values || typeof input !== 'string')
    return { path, message: `${quote(key)} is wrong. ${issue.message}` };
  const advice = among(`"${input}"`, () => values.map((value) => JSON.stringify(value)));
  return { path, message: `unknown ${key} ${quote(input)}`, advice };
}

function checkShape(json: Json): IR | Problem[] {
  try {
    const { data, error } = irSchema.safeParse(json, { reportInput: true });
    return data ?? error.issues.slice(0, LIMITS.diagnostics).map(explainIssue);
  } catch {
    // The library overflows the stack when it has some hundred thousand issues to pass up.
    return [{ path: [], message: 'this is not an IR: too much of it is wrong to list' }];
  }
}

/** The keys of `written` that the schema left out of `kept`. */
function droppedKeys(written: unknown, kept: unknown, path: JsonPath = []): JsonPath[] {
  if (!isObject(written) || !isObject(kept)) return [];
  return Object.keys(written).flatMap((key) =>
    Object.hasOwn(kept, key) ? droppedKeys(written[key], kept[key], [...path, key]) : [[...path, key]],
  );
}

/** Puts right what older compilers emitted wrongly, wherever an extractor stands. */
function repairExtractors(value: unknown): void {
  if (!isObject(value)) return;
  const { kind, within } = value;
  if (kind === 'text' && within === 'raw_text') {
    value.kind = 'raw_text';
    delete value.within;
  } else if (typeof within === 'string' && /(?:^|,)\s*>/.test(within))
    value.within = scoped(splitSelectorList(within));
  Object.values(value).forEach(repairExtractors);
}

function readIr(file: SourceFile, report: Report): IR | undefined {
  const reportAll = (severity: 'error' | 'warn', code: Code, all: Problem[]): undefined => {
    const problems = all.slice(0, LIMITS.diagnostics);
    const spans = locate(
      file,
      problems.map(({ path }) => path),
    );
    problems.forEach(({ message, advice }, i) => report[severity](code, spans[i]!, message, advice));
  };
  const parsed = parseJson(file, 'this is not an IR, because it is not valid JSON');
  if ('at' in parsed) return void report.error('ir.syntax', parsed.at, parsed.message);
  const { json } = parsed;
  const deep = tooDeep(file);
  if (deep) return void report.error('limit.exceeded', deep, TOO_DEEP);
  if (!isObject(json) || !('tools' in json && 'version' in json)) {
    return reportAll('error', 'ir.invalid', [
      { path: [], message: 'this is not an IR: it needs "version" and "tools"' },
    ]);
  }
  if (json.version === String(IR_VERSION)) json.version = IR_VERSION;
  if (json.version !== IR_VERSION) {
    const message = `the IR has version ${JSON.stringify(json.version).slice(0, 40)}, and this release runs only version ${IR_VERSION}`;
    return reportAll('error', 'ir.version', [{ path: ['version'], message }]);
  }
  json.views ??= [];
  const ir = checkShape(json);
  if (Array.isArray(ir)) return reportAll('error', 'ir.invalid', ir);
  const dropped = droppedKeys(json, ir).map((path) => ({
    path,
    message: `unknown key ${quote(String(path.at(-1)))}`,
  }));
  const reserved = dropped.filter(({ path }) => path.at(-1) === RESERVED_KEY);
  reportAll(
    'warn',
    'unknown-field',
    dropped.filter((problem) => !reserved.includes(problem)),
  );
  reportAll(
    'error',
    'ir.invalid',
    reserved.length
      ? reserved.map(({ path }) => ({ path, message: `nothing can be named ${RESERVED_KEY}` }))
      : checkIr(ir),
  );
  repairExtractors(ir);
  return report.failures ? undefined : ir;
}

/** Reads an IR file from any release. It is refused unless the engine can run all of it safely. */
export function loadIr(text: string, fileName: string): { ir?: IR; diagnostics: Diagnostic[] } {
  const report = new Report();
  const tooLarge = report.escalate(fileSizeFault(fileName, text.length, LIMITS.irBytes));
  const ir = tooLarge ? undefined : readIr(new SourceFile(fileName, text.replace(/^\uFEFF/, '')), report);
  return { ir, diagnostics: report.diagnostics() };
}
