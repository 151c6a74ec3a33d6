/** What the authoring commands say, the same in a terminal and over MCP. */
import { summarize } from '../../authoring/check/check';
import { quoted } from '../../authoring/outline/format';
import { count } from '../../authoring/count';
import type { Proposal } from '../../authoring/proposal';
import { toYaml } from '../../authoring/yaml-edit';
import { clip } from '../../engine/dom';
import type { Position } from '../../compiler/types';
import type { Evaluation } from '../../extension/inspector/commands';
import { summarize as summarizeMatches } from '../../extension/inspector/summary';
import type { PageFinding, PageReport } from './check';
import type { Changes } from './changes';
import type { MapResult } from './map';
import type { Added } from './save';
import type { TrialResult } from './trial';
import type { Snapshot } from './workbench';

const ROWS_SHOWN = 10;
const VALUE_LENGTH = 200;
const SELECTOR_LENGTH = 100;

export function snapshotText({ address, title, view, outline, busy }: Omit<Snapshot, 'nodes'>): string {
  const heading = `${quoted(title)} ${address} ${view ? `view ${view}` : 'no view'}`;
  return [heading, ...(busy ? [`still busy with ${quoted(busy)}`] : []), outline].join('\n');
}

export function valuesText(values: Record<string, string>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}=${quoted(clip(value, VALUE_LENGTH))}`)
    .join(' ');
}

export function matchesText(evaluation: Evaluation, all = false): string {
  const { rows } = evaluation;
  const shown = all ? rows : rows.slice(0, ROWS_SHOWN);
  const lines = shown.map(
    ({ element, isRendered, values }, at) =>
      `#${at}${isRendered ? '' : ' hidden'} ${valuesText(values) || quoted(element)}`,
  );
  const rest = rows.length - shown.length;
  return [summarizeMatches(evaluation), ...lines, ...(rest ? [`+${rest} more`] : [])].join('\n');
}

const placeOf = ({ file, line }: Position): string => `${file}:${line}`;

export function findingText({ tool, place, query, verdict, detail, position, broken }: PageFinding): string {
  const lines = [
    `${verdict}: ${query} (${tool}, ${place}${position ? `, ${placeOf(position)}` : ''})`,
    `  ${detail}`,
  ];
  if (broken) {
    const { name, selector, suggestion } = broken;
    const advice = suggestion ? `. Its likeliest new selector is: ${suggestion.selector}` : '';
    lines.push(`  ${name} is ${selector} (${placeOf(broken.position)})${advice}`);
  }
  return lines.join('\n');
}

export function reportText(report: PageReport): string {
  const later = report.findings.filter(({ verdict }) => verdict === 'later').length;
  const untested = later ? ` ${later} of them can be tested only after an earlier step.` : '';
  return [
    ...report.findings.filter(({ isProblem }) => isProblem).map(findingText),
    summarize(report) + untested,
  ].join('\n');
}

const inline = (value: unknown): string => toYaml(value, true).trim();

function addedLines(added: Added[], verb: string): string[] {
  return added.flatMap(({ file, name, route, selector, properties }, at) => [
    ...(file === added[at - 1]?.file ? [] : [`${verb} ${file}:`]),
    route
      ? `  view ${name}: ${route}`
      : `  ${name}: ${clip(selector!, SELECTOR_LENGTH)}${properties!.length ? ` (${properties!.join(', ')})` : ''}`,
  ]);
}

export function mapText({ elements, added }: MapResult): string {
  const lines = elements.flatMap(({ ref, query, returns, rows, sample, warnings }) => [
    `${ref} is ${query}`,
    ...(returns ? [`  returns: ${inline(returns)}`] : []),
    ...(sample
      ? [`  ${rows === undefined ? 'reads' : `${count(rows, 'row')}, the first:`} ${valuesText(sample)}`]
      : []),
    ...warnings.map((warning) => `  ⚠ ${warning}`),
  ]);
  return [...lines, ...(added.length ? addedLines(added, 'Added to') : ['The corpus had it all.'])].join(
    '\n',
  );
}

function changeLines({ added = [], removed = [], outline, ...page }: Changes): string[] {
  if (outline !== undefined) return [snapshotText({ ...page, outline })];
  if (!added.length && !removed.length) return ['The outline is as it was.'];
  const gone = removed.slice(0, ROWS_SHOWN).map((line) => `- ${line}`);
  const rest =
    removed.length > gone.length ? [`- and ${count(removed.length - gone.length, 'more line')}`] : [];
  return [
    snapshotText({ ...page, outline: [...gone, ...rest, ...added.map((line) => `+ ${line}`)].join('\n') }),
  ];
}

function proposalLines({ waits, failOn, isGuess }: Proposal): string[] {
  if (failOn) return [`fail_on: ${inline(failOn)} # proposed`];
  if (!waits.length) return ['  # no sign of success to propose. Map what shows it, and wait for that'];
  return waits.map(
    (wait) => `  - wait_for: ${inline(wait)} # ${isGuess ? 'a guess: this text is new' : 'proposed'}`,
  );
}

export function trialText({
  envelope,
  steps,
  changes,
  proposal,
  added,
  isMapped,
  warnings,
}: TrialResult): string {
  const written = steps.flatMap(Object.entries).map(([op, body]) => `  - ${op}: ${inline(body)}`);
  return [
    JSON.stringify(envelope),
    ...warnings.map((warning) => `⚠ ${warning}`),
    ...(changes ? changeLines(changes) : []),
    ...(envelope.ok || envelope.acted ? ['steps:', ...written] : []),
    ...(proposal ? proposalLines(proposal) : []),
    ...addedLines(added, isMapped ? 'Added to' : 'With --map, this would be added to'),
  ].join('\n');
}
