/** Makes a tool of some steps, with the components that their refs need. Nothing is saved. */
import { applyAdditions } from '../../authoring/additions';
import { LayerDraft } from '../../authoring/layer-draft';
import { viewFor } from '../../authoring/mapping';
import { writeQuery } from '../../authoring/queries';
import { toYaml } from '../../authoring/yaml-edit';
import { LAYER_FOLDER } from '../../compiler/paths';
import type { Compilation, SourceFiles } from '../../compiler/types';
import { TRIAL_TOOL, type Aim } from '../../extension/author/protocol';
import { secretParams } from '../../ir/secrets';
import { placeholders } from '../../ir/template';
import type { IR } from '../../ir/types';
import { errorsIn } from '../project/load';
import type { WrittenStep } from './step-words';
import type { Source, Workbench } from './workbench';

const TRIAL_FILE = `${LAYER_FOLDER}/~trial~.yaml`;

export interface TrialTool {
  ir: IR;
  args: Record<string, unknown>;
  secrets: string[];
  /** What is typed or chosen, secrets aside. */
  typed: string[];
  /** The query of the last field that a secret goes into. */
  secretField?: string;
  /** The steps as a tool would have them. */
  steps: Record<string, unknown>[];
  /** The layer with the new components. */
  source: Source;
}

export interface Setting {
  url: string;
  aims: Map<unknown, Aim>;
  /** What `{{name}}` stands for. All of it is secret. */
  bound: Record<string, string>;
}

/** Names are looked up in the page's view first. */
function compileTool(bench: Workbench, files: SourceFiles, tool: object, view?: string): Compilation {
  const compileIn = (ensure_view?: string): Compilation =>
    bench.compile({ ...files, [TRIAL_FILE]: toYaml({ tools: [{ ...tool, ensure_view }] }) });
  const inView = compileIn(view);
  const compilation = inView.ir || !view ? inView : compileIn();
  if (compilation.ir) return compilation;
  throw new Error(
    errorsIn(compilation.diagnostics)
      .map(({ message }) => message)
      .join('\n'),
  );
}

export function trialTool(
  bench: Workbench,
  source: Source,
  written: WrittenStep[],
  setting: Setting,
): TrialTool {
  const { url, aims, bound } = setting;
  const draft = new LayerDraft(source.files, source.compilation);
  const args: Record<string, unknown> = {};
  const params: { name: string; [key: string]: unknown }[] = [];

  /** As an argument, a text stays text whatever is in it, and is masked if it turns out to be a secret. */
  function bind(stem: string, value: unknown, traits?: object): string {
    const name = `${stem}_${params.length + 1}`;
    params.push({ name, ...traits });
    args[name] = value;
    return `{{${name}}}`;
  }

  const pairs = written.map(({ op, body }) => {
    const [run, shown] = [{ ...body }, { ...body }];
    for (const key of ['query', 'to']) {
      const parts = aims.get(body[key])?.target.parts;
      if (!parts) continue;
      const view = viewFor(draft, { url });
      shown[key] = writeQuery(draft, view, parts);
      run[key] = writeQuery(draft, view, parts, (_, { value, partial }) => ({
        op: partial ? '*=' : '=',
        value: bind('row', value),
      }));
    }
    const { value, file } = body;
    if (typeof value === 'string' && !placeholders(value).some((name) => Object.hasOwn(bound, name)))
      run.value = bind('value', value, aims.get(body.query)?.isSecret ? { secret: true } : {});
    if (file !== undefined)
      [run.file, shown.file] = [bind('file', [file].flat(), { type: 'file', list: true }), '{{file}}'];
    return { op, run, shown };
  });
  for (const name of new Set(
    placeholders(JSON.stringify(written)).filter((one) => Object.hasOwn(bound, one)),
  )) {
    params.push({ name, secret: true });
    args[name] = bound[name];
  }

  const files = applyAdditions(source.files, draft.additions);
  const name = draft.freeToolName('trial');
  const steps = pairs.map(({ op, run }) => ({ [op]: run }));
  const { ir } = compileTool(
    bench,
    files,
    { name, description: 'A trial.', params, steps },
    draft.findView(url)?.name,
  );
  const tool = { ...ir!.tools.find((one) => one.name === name)!, name: TRIAL_TOOL, ensureView: undefined };
  const secrets = secretParams(tool);
  const isSecret = (value: unknown): boolean =>
    placeholders(String(value)).some((one) => secrets.includes(one));
  for (const { run, shown } of pairs)
    if (run.value !== shown.value && isSecret(run.value)) shown.value = '{{secret}}';
  return {
    ir: { ...ir!, tools: [tool] },
    args,
    secrets,
    typed: pairs.flatMap(({ run, shown }) =>
      typeof shown.value === 'string' && !isSecret(run.value) ? shown.value : [],
    ),
    secretField: pairs.findLast(({ run }) => isSecret(run.value))?.shown.query as string | undefined,
    steps: pairs.map(({ op, shown }) => ({ [op]: shown })),
    source: draft.additions.length ? { files, compilation: bench.compile(files) } : source,
  };
}
