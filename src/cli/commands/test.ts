import { dirname, join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { formatDiagnostic } from '../../compiler/format-diagnostic';
import type { Plan } from '../../compiler/plan/model';
import type { Diagnostic } from '../../compiler/types';
import { messageOf } from '../../extension/rpc';
import { redact } from '../../ir/redact';
import type { IR } from '../../ir/types';
import { needsOf, uncalledTools } from '../../plans/needs';
import { secretsOf, type Given } from '../../plans/run-plan';
import { joinArguments, valuesByName, valuesFromEnvironment } from '../arguments';
import type { Case } from '../plans/junit';
import { notRun } from '../plans/outcome';
import { Reporter } from '../plans/reporter';
import { runSuite } from '../plans/run-suite';
import { loadSuite, NO_PLANS, splitWords, type Suite } from '../plans/suite';
import { buildOrFail, errorsIn, located, printDiagnostics } from '../project/load';
import { startUrl, type BrowserFlags } from '../session/open';
import type { CallFlags } from './call';

interface Flags extends BrowserFlags, CallFlags {
  param?: string[];
  repeat: number;
  junit?: string;
  results?: string;
  json?: boolean;
}

const RESULTS_FOLDER = 'test-results/sightkick';

/** Before the browser starts, and not halfway through a plan that has already changed the app. */
function checkGiven(
  { all, chosen }: Suite,
  ir: IR,
  { secrets, params = {} }: Given,
  reporter: Reporter,
): void {
  const needs = (plans: Plan[]): ReturnType<typeof needsOf> => plans.flatMap((plan) => needsOf(plan, ir));
  const unmet = needs(chosen).find(
    ({ name, isPlaceholder }) =>
      !Object.hasOwn(secrets, name) && (isPlaceholder || !Object.hasOwn(params, name)),
  );
  if (unmet) {
    const { name, step } = unmet;
    throw new InvalidArgumentError(
      `${reporter.placeOf(step.position)} needs "${name}". Give it with --param-env ${name}=VARIABLE`,
    );
  }
  const known = new Set([
    ...needs(all).map(({ name }) => name),
    ...ir.tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties)),
  ]);
  const stray = Object.keys(joinArguments(secrets, params)).find((name) => !known.has(name));
  if (stray) throw new InvalidArgumentError(`no tool has a param "${stray}", and no plan such a secret`);
}

const errorCase = (name: string, file: string, summary: string, report = summary): Case => ({
  ...{ name, file, summary, report },
  state: 'error',
  durationMs: 0,
});

const caseOfError = (error: Diagnostic): Case =>
  errorCase(
    `${error.file}:${error.line}:${error.column}`,
    error.file,
    error.message,
    formatDiagnostic(error),
  );

export async function test(words: string[], flags: Flags): Promise<void> {
  const started = performance.now();
  const given = {
    secrets: valuesFromEnvironment(flags.paramEnv ?? [], process.env),
    params: valuesByName(flags.param ?? []),
  };
  const { target, wanted } = splitWords(words);
  const secrets = Object.values(given.secrets);
  // With its value forgotten, the flag would take the plan that follows it, and write over that.
  if (/\.(json|ya?ml)$/i.test(flags.junit ?? ''))
    throw new InvalidArgumentError('--junit writes XML; name a file such as junit.xml');
  const reporter = new Reporter({ ...flags, app: target.path, secrets });
  let errors: Diagnostic[] = [];
  try {
    const built = await buildOrFail(target);
    const suite = await loadSuite(target, built, wanted);
    const { all, chosen, diagnostics } = suite;
    secrets.push(...new Set(chosen.flatMap((plan) => secretsOf(plan, { secrets: {} }))));
    const masked = diagnostics.map((one) =>
      redact(one, Object.values(given.secrets), ['severity', 'code', 'file']),
    );
    printDiagnostics(target, masked);
    errors = located(target, errorsIn(masked));
    if (errors.length) throw new Error(`no plan was run: ${errors.length} error(s)`);
    if (!chosen.length) throw new Error(NO_PLANS);
    checkGiven(suite, built.ir, given, reporter);

    reporter.writeJunit(chosen.map((plan) => reporter.caseOf(notRun(plan, 1, 'the run did not finish'))));
    const results = flags.results ?? join(built.source ? target.path : dirname(target.path), RESULTS_FOLDER);
    const settled = { ...flags, url: startUrl(flags, built.info), results };
    const outcomes = await runSuite(chosen, { target, built, given, secrets, reporter, flags: settled });
    if (outcomes.some(({ state }) => state !== 'passed')) process.exitCode = 1;
    reporter.finish(outcomes, uncalledTools(all, built.ir), performance.now() - started);
  } catch (error) {
    const cases = errors.length
      ? errors.map(caseOfError)
      : [errorCase('sightkick test', '', messageOf(error))];
    reporter.refuse(cases, messageOf(error));
    throw error;
  }
}
