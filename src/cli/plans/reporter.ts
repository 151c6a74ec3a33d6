/** All that `sightkick test` says and writes of its plans. Every text is masked here as it leaves. */
import { basename, resolve } from 'node:path';
import type { Plan, PlanStep } from '../../compiler/plan/model';
import type { Position } from '../../compiler/types';
import { redact } from '../../ir/redact';
import type { StepResult } from '../../plans/run-plan';
import { note, print, printJson, shortPath, writeFile } from '../output';
import { junitXml, type Case } from './junit';
import { flakyTools, type Outcome } from './outcome';

interface Settings {
  app: string;
  secrets: string[];
  repeat: number;
  junit?: string;
  json?: boolean;
}

const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

export const actionOf = ({ tool, open }: PlanStep): string | undefined => tool ?? (open && `open ${open}`);

/** A page's text must not pass for lines of the report. */
export const oneLine = (text: string): string => text.replace(/\s*\n\s*/g, ' ');

export class Reporter {
  constructor(private readonly settings: Settings) {}

  readonly placeOf = ({ file, line, column }: Position): string => `${this.#pathOf(file)}:${line}:${column}`;

  /** Later rounds take a line each. */
  begin(plan: Plan, round: number): void {
    if (round === 1) this.#say(`${oneLine(plan.title)} (${this.#pathOf(plan.file)})`);
  }

  step({ step, state, durationMs }: StepResult, round: number): void {
    if (round > 1 || state === 'running' || state === 'waiting') return;
    const action = actionOf(step);
    const words = [action, step.caption, action && `(${duration(durationMs!)})`].filter(Boolean);
    this.#say(`  ${!action ? '·' : state === 'passed' ? '✓' : '✗'} ${oneLine(words.join('  '))}`);
  }

  end({ round, state, durationMs, summary, report }: Outcome, isKnown: boolean): void {
    const mark = state === 'passed' ? '✓' : '✗';
    const rest = isKnown ? `: ${summary}` : '';
    if (round > 1)
      this.#say(`  ${mark} run ${round} of ${this.settings.repeat} (${duration(durationMs)})${rest}`);
    if (report && !isKnown) this.#say(report.replace(/^/gm, '      '));
  }

  /** Also before anything runs, so that no older file stands for this run if it is cut off. */
  writeJunit(cases: Case[]): void {
    const { junit, app } = this.settings;
    if (junit) writeFile(junit, junitXml(basename(app), this.#masked(cases)));
  }

  caseOf({ plan, round, ...outcome }: Outcome): Case {
    const name = this.settings.repeat > 1 ? `${plan.title} (run ${round})` : plan.title;
    return { ...outcome, name, file: this.#pathOf(plan.file) };
  }

  /** For a run that could not begin. */
  refuse(cases: Case[], error: string): void {
    this.writeJunit(cases);
    if (this.settings.json) printJson({ ok: false, error, plans: this.#masked(cases) });
  }

  finish(outcomes: Outcome[], uncalled: string[], durationMs: number): void {
    const cases = outcomes.map((outcome) => this.caseOf(outcome));
    const flaky = flakyTools(outcomes).map(({ plan, ...rest }) => ({ ...rest, plan: plan.name }));
    const counts = Object.entries({ passed: 'passed', failed: 'failed', error: 'did not finish' })
      .map(([state, words]) => [cases.filter((one) => one.state === state).length, words])
      .filter(([count], at) => count || !at);
    const ok = cases.every(({ state }) => state === 'passed');
    const failed = new Set(outcomes.filter(({ state }) => state === 'failed').map(({ plan }) => plan.name));
    this.#say(
      [
        '',
        ...flaky.map(
          ({ tool, failures, rounds, plan }) =>
            `Flaky: ${tool} failed in ${failures} of ${rounds} runs of ${plan}`,
        ),
        ...(failed.size ? [`Failed: ${[...failed].join(', ')}`] : []),
        ...(uncalled.length ? [`No plan calls: ${uncalled.join(', ')}`] : []),
        `${ok ? '✓' : '✗'} ${counts.map((pair) => pair.join(' ')).join(', ')} in ${duration(durationMs)}`,
      ].join('\n'),
    );
    if (this.settings.json) printJson({ ok, plans: this.#masked(cases), flaky, uncalled });
    this.writeJunit(cases);
  }

  #masked(cases: Case[]): Case[] {
    return cases.map((one) => redact(one, this.settings.secrets, ['state']));
  }

  #pathOf(file: string): string {
    return shortPath(resolve(this.settings.app, file));
  }

  #say(text: string): void {
    (this.settings.json ? note : print)(redact(text, this.settings.secrets));
  }
}
