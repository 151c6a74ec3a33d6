import { InvalidArgumentError } from 'commander';
import type { Diagnostic, LayerInfo } from '../../compiler/types';
import { messageOf } from '../../extension/rpc';
import type { IR } from '../../ir/types';
import { columns, print, printJson } from '../output';
import { buildFailure, loadProject, located, printDiagnostics } from '../project/load';
import { explanationOf, outlineOf, type Outline, type ToolDetail } from '../project/outline';
import { firstSentence } from '../project/sentence';
import { resolveTarget } from '../project/target';

const section = (title: string, lines: string[]): string[] => (lines.length ? ['', title, ...lines] : []);
const indented = (text = ''): string[] => (text.trim() ? [text.trim().replace(/^/gm, '  ')] : []);

function overview({ name, totals, journeys, views }: Outline): string[] {
  const journeyLines = journeys.flatMap(({ name, description, steps }) => [
    ...columns([[name, firstSentence(description)]]),
    `    ${steps.join(' → ')}`,
  ]);
  return [
    `${name} — ${totals.tools} tool(s), ${totals.journeys} journey(s), ${totals.views} view(s)`,
    ...section('Journeys', journeyLines),
    ...section(
      'Views',
      columns(views.map(({ name, route, tools }) => [name, `${route} (${tools} tool(s))`])),
    ),
  ];
}

function outlineText(data: Outline): string[] {
  const rows = data.tools.map(({ name, view, summary }): [string, string] => [
    name,
    view ? `[${view}] ${summary}` : summary,
  ]);
  return [...overview(data), ...section('Tools', columns(rows))];
}

function paramRow(param: ToolDetail['params'][number]): [string, string] {
  const { name, type, list, required, values, description = '' } = param;
  const optional = param.default === undefined ? 'Optional.' : `Default: ${JSON.stringify(param.default)}.`;
  return [
    `--param ${name}=<${values?.join('|') ?? type}>${list ? '…' : ''}`,
    `${required ? 'Required.' : optional} ${description.trim().replace(/\s+/g, ' ')}`,
  ];
}

function toolText({
  name,
  view,
  route,
  mode,
  effect,
  input,
  description,
  params,
  returns,
}: ToolDetail): string[] {
  const traits = [mode, effect, input && 'real input', view ? `on ${view} ${route}` : 'on every page'];
  const fields = returns?.fields ? ` {${returns.fields.join(', ')}}` : '';
  return [
    '',
    `${name} (${traits.filter(Boolean).join(', ')})`,
    ...indented(description),
    ...columns(params.map(paramRow)),
    ...(returns ? [`  → ${returns.key}${fields}`] : []),
  ];
}

async function report<Data>(
  dir: string,
  json: boolean | undefined,
  dataOf: (ir: IR, info: LayerInfo) => Data,
  textOf: (data: Data) => string[],
): Promise<void> {
  const target = resolveTarget(dir);
  let failures: Diagnostic[] | undefined;
  try {
    const { ir, info, diagnostics } = await loadProject(target);
    printDiagnostics(target, diagnostics);
    if (!ir) {
      failures = located(target, diagnostics);
      throw new Error(buildFailure(diagnostics));
    }
    if (json) printJson(dataOf(ir, info));
    else print(textOf(dataOf(ir, info)).join('\n'));
  } catch (error) {
    if (json) printJson({ error: messageOf(error), diagnostics: failures });
    throw error;
  }
}

export function outline(dir: string, { json }: { json?: boolean }): Promise<void> {
  return report(dir, json, outlineOf, outlineText);
}

export function explain(
  dir: string,
  tools: string[],
  { journey = [], view = [], json }: { journey?: string[]; view?: string[]; json?: boolean },
): Promise<void> {
  if (!tools.length && !journey.length && !view.length) {
    throw new InvalidArgumentError(
      'name a tool, or pass --journey or --view. `sightkick outline` lists them',
    );
  }
  return report(
    dir,
    json,
    (ir, info) => explanationOf(ir, info, { tools, journeys: journey, views: view }),
    (data) => [...overview(data), ...data.tools.flatMap(toolText)],
  );
}
