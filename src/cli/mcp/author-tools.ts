/** What `mcp --author` adds: the authoring commands, and a way to edit the layer, for a client with no shell. */
import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { inTurns } from '../../extension/folder/in-turns';
import { messageOf } from '../../extension/rpc';
import { readLayerFile, writeLayerFile, writeTool } from '../author/edit';
import { mapRefs } from '../author/map';
import { skillText } from '../author/skill';
import { readSteps } from '../author/step-words';
import { mapText, matchesText, reportText, snapshotText, trialText } from '../author/texts';
import { tryOut, type TrialOptions } from '../author/trial';
import { Workbench, type AuthorSession } from '../author/workbench';
import type { Answer } from '../commands/answer';
import type { ProjectPath } from '../project/target';
import type { McpSession } from './backend';
import type { ExtraTools } from './server';

export interface Authoring extends Omit<TrialOptions, 'map'> {
  /** Absent with `--attach`. A panel may follow a folder, so writing to one could change the person's own tools. */
  target?: ProjectPath;
}

type Result = Pick<Answer, 'text' | 'ok'> & { png?: Buffer };

interface AuthorTool {
  description: string;
  input: z.ZodObject;
  effect: 'reads' | 'writes files' | 'acts';
  run(bench: Workbench, args: never, authoring: Authoring): Result | Promise<Result>;
}

const tool = <Shape extends z.ZodRawShape>(
  effect: AuthorTool['effect'],
  description: string,
  shape: Shape,
  run: (
    bench: Workbench,
    args: z.infer<z.ZodObject<Shape>>,
    authoring: Authoring,
  ) => Result | Promise<Result>,
): AuthorTool => ({ effect, description, input: z.strictObject(shape), run });

const text = (description: string): z.ZodString => z.string().describe(description);
const flag = (description: string): z.ZodOptional<z.ZodBoolean> =>
  z.boolean().describe(description).optional();

const GUIDE = 'sightkick_guide';
const GUIDE_NOTE = `Each command below is a tool here: \`sightkick snapshot\` is sightkick_snapshot. The layer has been started. Write a tool with sightkick_write_tool, and then call it by its name.\n\n`;

const TOOLS: Record<string, AuthorTool> = {
  sightkick_snapshot: tool(
    'reads',
    'The page as a short outline: role, name, ref and component of each element. Repeated rows are folded.',
    { ref: text('Show only this element, in full.').optional(), all: flag('Show the whole page in full.') },
    async (bench, options) => ({ text: snapshotText(await bench.snapshot(options)) }),
  ),
  sightkick_screenshot: tool(
    'reads',
    'A picture of the page, with private fields covered.',
    {},
    async (bench) => {
      const { png, covered } = await bench.screenshot();
      return { png, text: covered ? 'The black boxes cover private parts.' : 'Nothing had to be covered.' };
    },
  ),
  sightkick_query: tool(
    'reads',
    "A query's matches and their properties, or why there are none.",
    { query: text('Such as Task[title*="milk"] Delete.'), all: flag('Every match, and not the first ten.') },
    async (bench, { query, all }) => ({ text: matchesText(await bench.query(query), all) }),
  ),
  sightkick_check: tool(
    'reads',
    "Tests the queries that the layer's tools look for on this page.",
    { tool: text('Only this tool.').optional() },
    async (bench, options) => ({ text: reportText(await bench.check({ tool: options.tool || undefined })) }),
  ),
  sightkick_try: tool(
    'acts',
    'Really runs steps that are not yet a tool. Tells what changed, and proposes a wait_for.',
    {
      steps: z
        .array(z.string())
        .describe('Such as "fill a3 = Buy milk", "click Save", "click: {query: a7, dialog: accept}".'),
      map: flag('Add the components that the steps need to the corpus.'),
    },
    async (bench, { steps, map }, authoring) => {
      const result = await tryOut(bench, readSteps(steps), { ...authoring, map });
      return { text: trialText(result), ok: result.envelope.ok };
    },
  ),
  sightkick_map: tool(
    'writes files',
    'Adds elements to the corpus, lists and tables included.',
    {
      refs: z.array(z.string()).describe('From a snapshot. "a12=Name" also names it.'),
      alone: flag('Take the element itself, and not the list that it is in.'),
    },
    async (bench, { refs, alone }) => ({ text: mapText(await mapRefs(bench, refs, { alone })) }),
  ),
  sightkick_write_tool: tool(
    'writes files',
    'Adds a tool to the layer, or replaces the one of its name. Gives the diagnostics, and writes nothing if there is an error.',
    { yaml: text('One tool: name, description, params, steps, returns.') },
    (bench, { yaml }) => writeTool(bench, yaml),
  ),
  sightkick_read_file: tool(
    'reads',
    "One of the layer's files or, with no path, their names.",
    { path: z.string().optional() },
    (bench, { path }) => readLayerFile(bench, path),
  ),
  sightkick_write_file: tool(
    'writes files',
    'Writes a whole YAML file of the corpus or the layer. Gives the diagnostics, and writes nothing if there is an error.',
    { path: text('Such as .sightmap/views/home.yaml.'), text: z.string() },
    (bench, { path, text }) => writeLayerFile(bench, path, text),
  ),
};

function definitionOf([name, { description, input, effect }]: [string, AuthorTool]): McpTool {
  const { properties, required } = z.toJSONSchema(input);
  return {
    name,
    description,
    inputSchema: { type: 'object', properties, required } as McpTool['inputSchema'],
    annotations:
      effect === 'reads'
        ? { readOnlyHint: true }
        : { readOnlyHint: false, destructiveHint: effect === 'acts' },
  };
}

function toResult({ text, ok = true, png }: Result): CallToolResult {
  const image = png ? [{ type: 'image' as const, data: png.toString('base64'), mimeType: 'image/png' }] : [];
  return { content: [...image, { type: 'text', text }], isError: !ok };
}

export function authorTools(authoring: Authoring): ExtraTools {
  const { target, bound } = authoring;
  const offered = Object.entries(TOOLS).filter(([, { effect }]) => target || effect !== 'writes files');
  const guide = {
    name: GUIDE,
    description: 'How to write a tool layer. Read it first.',
    annotations: { readOnlyHint: true },
  };
  // Two edits at once would each start from the files as they were.
  const inTurn = inTurns();

  async function run(name: string, args: unknown, reach: () => Promise<McpSession>): Promise<Result> {
    if (name === GUIDE) return { text: GUIDE_NOTE + skillText() };
    const { input, run } = TOOLS[name]!;
    const parsed = input.safeParse(args);
    if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
    const bench = await Workbench.on((await reach()) as AuthorSession, target, !target);
    bench.secrets.push(...Object.values(bound));
    return run(bench, parsed.data as never, authoring);
  }

  return {
    definitions: [
      { ...guide, inputSchema: { type: 'object', properties: {} } },
      ...offered.map(definitionOf),
    ],
    call: (name, args, reach) =>
      inTurn(() => run(name, args, reach))
        .catch((error: unknown) => ({ ok: false, text: messageOf(error) }))
        .then(toResult),
  };
}
