import type { Suggestion, Tool } from '../../ir/types';
import { among, quote, type Report } from '../diagnostics/report';
import type { LostNames } from '../folder';
import type { JourneyEntry } from '../format/layer';
import { placeOf } from '../source';
import type { Journey } from '../types';
import { keySpan, spanIn, type Text } from '../yaml/nodes';

/** Reports each name that an earlier tool or journey has. */
export function checkUnique(entries: { name?: Text }[], noun: 'tool' | 'journey', report: Report): void {
  const seen = new Map<string, Text>();
  for (const { name } of entries) {
    if (!name) continue;
    const first = seen.get(name.value);
    if (!first) seen.set(name.value, name);
    else
      report.error(
        `manifest.${noun}-dup`,
        spanIn(name),
        `duplicate ${noun} name ${quote(name.value)}; the first is at ${placeOf(first)}`,
      );
  }
}

function suggestionFor(from: Tool, to: Tool, reason: string | undefined): Suggestion {
  const view = from.ensureView && to.ensureView?.view;
  const head = reason ? { tool: to.name, reason } : { tool: to.name };
  return view && view !== from.ensureView?.view
    ? { ...head, when: 'after_navigation', view }
    : { ...head, when: 'now' };
}

/** Checks the journeys, and adds to each tool the guidance that they give it. */
export function compileJourneys(
  entries: JourneyEntry[],
  tools: Tool[],
  lost: LostNames,
  report: Report,
): Journey[] {
  checkUnique(entries, 'journey', report);
  const byName = new Map(tools.filter(({ name }) => name).map((tool) => [tool.name, tool]));
  const edges = new Set<string>();
  return entries.map(({ name, description, steps: written = [], faults, node }) => {
    if (written.length < 2 && !faults?.has('steps')) {
      report.warn(
        'manifest.journey-short',
        keySpan(node, 'steps'),
        'a journey with fewer than 2 steps gives no guidance',
      );
    }
    const steps: Journey['steps'] = [];
    let previous: Tool | undefined;
    for (const step of written) {
      const [toolName, reason] = 'node' in step ? [step.tool, step.reason?.value] : [step];
      const tool = toolName && byName.get(toolName.value);
      if (toolName && !tool && !report.escalate(lost.faultOf(toolName.value))) {
        const message = `the journey references unknown tool ${quote(toolName.value)}`;
        report.error(
          'compile.journey-ref',
          spanIn(toolName),
          message,
          among(toolName.value, () => byName.keys()),
        );
      }
      if (tool && tool === previous && !faults?.has('steps')) {
        report.error(
          'compile.journey-self-loop',
          spanIn(toolName),
          `the journey has ${quote(tool.name)} twice in a row`,
        );
      } else if (tool && previous && !edges.has(`${previous.name} ${tool.name}`)) {
        edges.add(`${previous.name} ${tool.name}`);
        (previous.guidance ??= []).push(suggestionFor(previous, tool, reason));
      }
      if (toolName) steps.push(reason ? { tool: toolName.value, reason } : { tool: toolName.value });
      previous = tool;
    }
    return { name: name?.value ?? '', ...(description?.value && { description: description.value }), steps };
  });
}
