/** Decides what the page's answer to one query means. */
import type { ComponentEntry } from '../../compiler/types';
import type { Probe, Refusal } from './probes';
import type { StepTrace } from '../../ir/run';
import { queryParams } from '../../ir/template';
import { isAction, opName } from '../../ir/steps';
import type { Step } from '../../ir/types';
import { count } from '../count';
import { leaves } from './pages';
import type { CheckedQuery } from './targets';

export type Verdict = 'missing' | 'ambiguous' | 'empty' | 'later' | 'fine';

export const isProblem = (verdict: Verdict): boolean => verdict !== 'later' && verdict !== 'fine';

/** What the check needs of a run. */
export interface PastRun {
  tool: string;
  trace: Pick<StepTrace, 'op' | 'index' | 'target' | 'outcome' | 'matches'>[];
}

export interface Judgement {
  verdict: Verdict;
  detail: string;
  /** The component whose selector finds nothing, and could be picked again. */
  broken?: ComponentEntry;
}

export interface Evidence {
  probe: Probe | Refusal;
  /** The outermost component on the way to the target, or to a property that reads empty, that is not on the page. */
  absent?: ComponentEntry;
  /** The tool's latest run, if the layer has not changed since. */
  lastRun?: PastRun;
}

const stepName = (steps: Step[], step: Step): string =>
  `step ${steps.indexOf(step) + 1} (${opName(step.op)})`;
const sentence = (text: string): string => `${text[0]!.toUpperCase()}${text.slice(1)}.`;

/** The earlier step that may put the target on the page. Typing alone only brings up what depends on it. */
function revealingStep({ earlier: steps, arrival, use, reading }: CheckedQuery): Step | undefined {
  const earlier = steps.slice(arrival);
  const pressed = earlier.findLast((step) => isAction(step) && step.op !== 'fill');
  const typed = earlier.findLast(({ op }) => op === 'fill');
  const followsTyping =
    use !== 'action' || queryParams(reading.query).length > 0 || earlier.some(({ op }) => op === 'waitFor');
  return pressed ?? (followsTyping ? typed : undefined);
}

/** What the latest run saw when it got this far. */
function seenInRun({ use, step }: CheckedQuery, run: PastRun | undefined): 'found' | 'missed' | undefined {
  const line = run?.trace.find(({ op, index }) => (step === undefined ? op === 'returns' : index === step));
  if (use === 'optional' || !line) return undefined;
  if (line.outcome === 'done' && line.matches) return 'found';
  return line.outcome === 'failed' && line.matches === 0 ? 'missed' : undefined;
}

/** A miss is told of the component that the query names, though the fault may lie in one around it. */
function blameOuter({ components = [] }: CheckedQuery, absent?: ComponentEntry): string | undefined {
  const inner = absent && components.find(({ ancestors }) => ancestors.includes(absent.name));
  return (
    inner && `${absent.name} (${absent.locators.join(', ')}) matches nothing, and ${inner.name} is inside it.`
  );
}

function judgeAbsence(target: CheckedQuery, { absent, lastRun }: Evidence, why: string): Judgement {
  if (target.use === 'optional') return { verdict: 'fine', detail: 'No match now, which is normal for it.' };
  const seen = seenInRun(target, lastRun);
  const step = revealingStep(target) ?? (seen === 'found' ? target.earlier.at(-1) : undefined);
  // A run that missed with the component in place may only have had the wrong argument.
  const wasMissed = seen === 'missed' && (absent || !target.components);
  if (step && !wasMissed) {
    const after = stepName(target.earlier, step);
    const detail =
      seen === 'found' ? `It appeared after ${after} in the last run.` : `Expected after ${after}.`;
    return { verdict: 'later', detail };
  }
  const context = step
    ? ` It was also missing after ${stepName(target.earlier, step)} in the last run.`
    : target.use === 'list'
      ? ' The list may just be empty.'
      : target.earlier.slice(target.arrival).some(({ op }) => op === 'fill')
        ? ' Only typing comes before it.'
        : target.arrival
          ? ` The tool looks for it here after step ${target.arrival}.`
          : '';
  return {
    verdict: 'missing',
    detail: (blameOuter(target, absent) ?? sentence(why)) + context,
    broken: absent,
  };
}

function judgeAmbiguity({ use, reading }: CheckedQuery, { sample }: Probe): Judgement | undefined {
  const many = use === 'action' ? sample?.rendered : use === 'value' ? sample?.matches : 0;
  if (!sample || !many || many < 2) return undefined;
  const args = Object.entries(sample.args).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  const outcome = use === 'action' ? 'the step would fail' : 'only the first is read';
  const fix = reading.query.index === undefined ? ' Add a predicate, or #0.' : '';
  return {
    verdict: 'ambiguous',
    detail: `${many} elements match${args.length ? ` with ${args.join(', ')}` : ''}, so ${outcome}.${fix}`,
  };
}

function judgeEmptiness(target: CheckedQuery, probe: Probe, absent?: ComponentEntry): Judgement | undefined {
  const names = [...new Set([...probe.emptyPredicates, ...probe.emptyFields])];
  if (!names.length) return undefined;
  const step = target.use === 'value' && !probe.emptyPredicates.length && revealingStep(target);
  if (step) return { verdict: 'later', detail: `Empty until ${stepName(target.earlier, step)}.` };
  const where = probe.matches > 1 ? `all ${probe.matches} matches` : 'the match';
  const cause = absent ? ` ${absent.name} matches nothing.` : '';
  const detail = `${names.join(', ')} ${names.length > 1 ? 'read' : 'reads'} empty on ${where}.${cause}`;
  return { verdict: 'empty', detail, broken: absent };
}

export function judge(target: CheckedQuery, evidence: Evidence): Judgement {
  const { probe, absent } = evidence;
  if ('invalid' in probe) return { verdict: 'missing', detail: probe.invalid, broken: absent };
  const departure = target.earlier.slice(target.arrival).findLast(leaves);
  if (departure && target.use !== 'optional') {
    return { verdict: 'later', detail: `On the page that ${stepName(target.earlier, departure)} leads to.` };
  }
  if (!probe.matches) return judgeAbsence(target, evidence, probe.miss!);
  if (!probe.rendered && target.use === 'action') {
    return judgeAbsence(target, { ...evidence, absent: undefined }, 'it is on the page, but hidden');
  }
  const fine: Judgement = { verdict: 'fine', detail: `${count(probe.matches, 'match', 'matches')}.` };
  return judgeEmptiness(target, probe, absent) ?? judgeAmbiguity(target, probe) ?? fine;
}
