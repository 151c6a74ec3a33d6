import type { Step, Tool } from '../../ir/types';
import { RESULT_TOOL, TOOL_NAME } from '../../ir/vocabulary';
import { quote } from '../diagnostics/report';
import { keySpan, spanIn } from '../yaml/nodes';
import type { ToolContext } from './context';
import { compileParams } from './params';
import { withPasswordsMarked } from './password-params';
import { compileReturns, readProperty, resultHint } from './returns';
import { compileStep } from './steps';

/** Why a tool cannot be registered under this name. */
export function toolNameProblem(name: string): string | undefined {
  if (name === RESULT_TOOL)
    return `the name ${RESULT_TOOL} is reserved for collecting results across a page load`;
  if (TOOL_NAME.test(name)) return undefined;
  return `WebMCP refuses the tool name ${quote(name)}: use 1 to 128 of A-Z, a-z, digits, "_", "-" and "."`;
}

function checkName({ entry: { name }, report }: ToolContext): void {
  const problem = name && toolNameProblem(name.value);
  if (!problem) return;
  const repaired = name.value
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.-]+/g, '_');
  const isUsable = /[^_]/.test(repaired) && !toolNameProblem(repaired);
  report.error('manifest.tool-name', spanIn(name), problem, { suggestion: isUsable ? repaired : undefined });
}

function compileGuard(context: ToolContext): Tool['guard'] {
  const { entry, report } = context;
  if (!entry.guard) return undefined;
  const { present, absent, faults, node } = entry.guard;
  if (present && absent)
    report.error('compile.guard', keySpan(node, 'absent'), 'a guard has either present or absent, not both');
  if (!present && !absent && !report.escalate(faults?.get('present') ?? faults?.get('absent'))) {
    report.error('compile.guard', keySpan(node), 'a guard needs present or absent, with a query inside');
  }
  return {
    kind: present ? 'present' : 'absent',
    query: context.query((present ?? absent)?.query, 'guard').query!,
  };
}

function compileFailOn(context: ToolContext): Tool['failOn'] {
  const { fail_on: failOn } = context.entry;
  if (!failOn) return undefined;
  const { query, target } = context.query(failOn.query, 'fail_on');
  return withoutUndefined({
    query: query!,
    extractor: readProperty(target, failOn.property, context),
    target: failOn.query?.value,
  });
}

/** Whether the reader left out anything in this entry or below it. */
function hasFaults(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || 'kind' in value) return false;
  return 'faults' in value || Object.values(value).some(hasFaults);
}

/** Advice for a tool that is otherwise sound; in one with a fault it would only be an echo. */
function lint(steps: Step[], { entry, usedParams, report, stepSpans }: ToolContext): void {
  const unused = entry.params?.filter(({ name }) => name && !usedParams.has(name.value)) ?? [];
  const neverWaits =
    steps.length && steps.every(({ op }) => op === 'fill' || op === 'click' || op === 'keypress');
  if (!(unused.length || neverWaits) || hasFaults(entry)) return;
  for (const name of unused.map((param) => param.name!)) {
    report.warn(
      'compile.param-unused',
      spanIn(name),
      `the param ${quote(name.value)} is never used; write {{${name.value}}} where it belongs`,
    );
  }
  if (neverWaits) {
    const message =
      'this tool acts but never waits for feedback, so it cannot tell whether the app agreed; add a wait_for';
    report.warn('compile.no-wait', stepSpans.at(-1)!, message);
  }
}

/** The IR omits what is absent. */
function withoutUndefined<Fields extends object>(fields: Fields): Fields {
  const kept = {} as Fields;
  for (const key in fields) if (fields[key] !== undefined) kept[key] = fields[key];
  return kept;
}

/** The result is whole only if no error was reported. */
export function compileTool(context: ToolContext): Tool {
  const { entry, report, view } = context;
  const { faults, node } = entry;
  const failures = report.failures;
  checkName(context);
  const mode = entry.mode?.value ?? 'live';
  const { inputSchema, secrets, notSecrets } = compileParams(entry.params ?? [], report);
  const guard = compileGuard(context);
  const steps = (entry.steps ?? []).flatMap((step) => compileStep(step, inputSchema.required ?? [], context));
  const failOn = compileFailOn(context);
  const returns = entry.returns && withoutUndefined(compileReturns(entry.returns, context));
  const isEmpty = mode === 'live' && !entry.steps?.length && !returns && !faults?.has('mode');
  if (isEmpty && !report.escalate(faults?.get('steps') ?? faults?.get('returns')) && entry.name) {
    report.error(
      'manifest.tool-steps',
      keySpan(node, 'name'),
      'a live tool needs at least one step or a returns',
    );
  }
  if (report.failures === failures) lint(steps, context);
  const hint = returns && resultHint(returns);
  const description = entry.description?.value ?? '';
  const tool = withoutUndefined({
    name: entry.name?.value ?? '',
    description: (hint ? `${description} ${hint}`.trim() : description) || undefined,
    mode,
    inputSchema,
    ensureView: view && { view: view.name.value, route: view.route },
    guard,
    steps: steps.map(withoutUndefined),
    returns,
    failOn,
    secrets,
    notSecrets,
  });
  return withPasswordsMarked(tool, context.sites);
}
