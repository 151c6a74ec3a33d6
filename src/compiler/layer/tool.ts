import { acts, STEP_TRAITS } from '../../ir/steps';
import type { Step, Tool } from '../../ir/types';
import { RESULT_TOOL, TOOL_NAME } from '../../ir/vocabulary';
import { quote } from '../diagnostics/report';
import { keySpan, spanIn } from '../yaml/nodes';
import { compileGuard } from './alternatives';
import type { ToolContext } from './context';
import { compileParams } from './params';
import { withPasswordsMarked } from './password-params';
import { compileReturns, readProperty, resultHint } from './returns';
import { compileSteps } from './steps';
import { withoutUndefined } from './without-undefined';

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
  const waits = ({ op }: Step): boolean => op === 'waitFor' || op === 'hover' || STEP_TRAITS[op].leaves;
  const neverWaits = steps.length && !steps.some(waits) && !entry.returns?.download;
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
    report.warn('compile.no-wait', stepSpans[steps.length - 1]!, message);
  }
}

/** Reports the keys that mean something only in a tool that acts. */
function checkIdle({ entry, report }: ToolContext): void {
  const { effect, input, node } = entry;
  if (effect && effect.value !== 'read')
    report.warn('manifest.tool-effect', spanIn(effect), 'no step of this tool acts, so its effect is read');
  if (input)
    report.warn(
      'manifest.tool-input',
      keySpan(node, 'input'),
      'no step of this tool acts, so it needs no input',
    );
}

/** The result is whole only if no error was reported. */
export function compileTool(context: ToolContext): Tool {
  const { entry, report, view } = context;
  const { faults, node } = entry;
  const failures = report.failures;
  checkName(context);
  const mode = entry.mode?.value ?? 'live';
  const { inputSchema, ...marks } = compileParams(entry.params ?? [], report);
  const guard = entry.guard && compileGuard(entry.guard, context);
  const steps = compileSteps(entry.steps, context);
  const onFail = compileSteps(entry.on_fail, context);
  const failOn = compileFailOn(context);
  const returns = entry.returns && compileReturns(entry.returns, context);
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
    ...marks,
    onFail: onFail.length ? onFail.map(withoutUndefined) : undefined,
    effect: entry.effect?.value,
    input: entry.input?.value,
  });
  if (report.failures === failures && !acts(tool)) checkIdle(context);
  return withPasswordsMarked(tool, context.sites);
}
