/** Turns runs from the history into the makings of a plan, for a person to choose from. */
import { homeUrl } from '../compiler/home-url';
import type { LayerInfo } from '../compiler/types';
import { takesFiles } from '../ir/file';
import { activeView } from '../ir/route';
import type { RunRecord } from '../ir/run';
import { secretParams } from '../ir/secrets';
import { effectOf } from '../ir/steps';
import type { Envelope, FileArgument, IR, Row, Tool } from '../ir/types';
import { GO_TO_VIEW } from '../ir/vocabulary';
import { offersFor, showsSecret, type Offer } from './offers';
import { textsIn } from './values';

export interface ProposedStep {
  key: string;
  tool?: string;
  open?: string;
  /** Secret arguments are not among them. */
  params: Record<string, unknown>;
  secrets: string[];
  isOk: boolean;
  offers: Offer[];
  note?: string;
  isTicked: boolean;
}

/** A text that need not be written as it was: it can be made afresh, or come from an earlier result. */
export interface Variable {
  key: string;
  text: string;
  /** The step that returned it, and where. Absent for one to make unique. */
  source?: { step: string; path: string[] };
  isTicked: boolean;
}

export interface Proposal {
  steps: ProposedStep[];
  variables: Variable[];
  /** The runs that no step can stand for. */
  leftOut: { tool: string; why: string }[];
}

export interface PlanLayer {
  id: string;
  ir: IR;
  info?: LayerInfo;
}

/** Shorter texts are often equal by chance. */
const TELLING_LENGTH = 3;

const openStep = (key: string, open: string, note?: string): ProposedStep => ({
  key,
  open,
  params: {},
  secrets: [],
  isOk: true,
  offers: [],
  note,
  isTicked: true,
});

function callStep(run: RunRecord, tool: Tool, said: string[]): ProposedStep {
  const { properties } = tool.inputSchema;
  const secret = [...run.secrets, ...secretParams(tool)];
  const given = Object.entries(run.args).filter(
    ([name, value]) => Object.hasOwn(properties, name) && value != null,
  );
  const secrets = given
    .filter(([name, value]) => secret.includes(name) || showsSecret(value))
    .map(([name]) => name);
  const plain = given.filter(([name]) => !secrets.includes(name));
  const files = plain.filter(([name]) => takesFiles(properties[name]!));
  const emptied = (file: FileArgument): FileArgument => ({ ...file, text: '' });
  const params = Object.fromEntries([
    ...plain,
    ...files.map(([name, value]) => [
      name,
      Array.isArray(value) ? value.map(emptied) : emptied(value as FileArgument),
    ]),
    // Or a `--param-env` that another plan needs would fill it in.
    ...secretParams(tool).flatMap((name) => (secrets.includes(name) ? [] : [[name, null]])),
  ]);
  const { ok } = run.envelope!;
  said.push(...textsIn(params));
  return {
    key: run.id,
    tool: tool.name,
    params,
    secrets,
    isOk: ok,
    offers: offersFor(run, tool, said),
    note: files.length ? 'A file’s content is not kept, so the plan gets an empty one.' : undefined,
    isTicked: ok,
  };
}

/** Where a result has a text. Of a list, only the first row counts as a place that stays. */
function placeIn({ value, data, items }: Envelope, text: string): string[] | undefined {
  const fieldIn = (row: Row = {}): string | undefined =>
    Object.keys(row).find((name) => row[name] === text && /^[^.{}]+$/.test(name));
  if (value === text) return ['value'];
  if (fieldIn(data)) return ['data', fieldIn(data)!];
  return fieldIn(items?.[0]) ? ['items', '0', fieldIn(items?.[0])!] : undefined;
}

function variablesOf(calls: { step: ProposedStep; run: RunRecord; tool: Tool }[]): Variable[] {
  const variables = new Map<string, Variable | undefined>();
  for (const [at, { step, tool }] of calls.entries()) {
    for (const [name, text] of Object.entries(step.params)) {
      if (typeof text !== 'string' || text.length < TELLING_LENGTH || variables.has(text)) continue;
      const { type, enum: choices } = tool.inputSchema.properties[name]!;
      const [source] = calls
        .slice(0, at)
        .flatMap((earlier) => {
          const path = placeIn(earlier.run.envelope!, text);
          return path ? [{ step: earlier.step.key, path }] : [];
        })
        .reverse();
      const isFree = type === 'string' && !choices;
      const isComingBack = calls
        .slice(at)
        .some(({ run: { envelope } }) =>
          textsIn([envelope!.value, envelope!.items, envelope!.data]).includes(text),
        );
      const key = `${step.key} ${name}`;
      if (source && !choices)
        variables.set(text, { key, text, source, isTicked: source.path[0] !== 'items' });
      else if (isFree && isComingBack && effectOf(tool) !== 'read')
        variables.set(text, { key, text, isTicked: false });
      else variables.set(text, undefined);
    }
  }
  return [...variables.values()].flatMap((one) => one ?? []);
}

/** A plan starts on the start URL, and the runs may not have. */
function wayTo({ ensureView }: Tool, { ir, info }: PlanLayer): ProposedStep[] {
  const home = info && homeUrl(info);
  if (!ensureView || (home && activeView(ir.views, new URL(home))?.name === ensureView.view)) return [];
  const url = URL.parse(info?.views.find(({ name }) => name === ensureView.view)?.url ?? '');
  const path = url && !showsSecret(url.href) && url.pathname + url.search + url.hash;
  if (!path && /[*:]/.test(ensureView.route)) return [];
  return [openStep('start', path || ensureView.view, 'The first tool is not offered on the start URL.')];
}

/** `runs` are oldest first. */
export function propose(runs: RunRecord[], layer: PlanLayer): Proposal {
  const [steps, leftOut]: [Proposal['steps'], Proposal['leftOut']] = [[], []];
  const calls: Parameters<typeof variablesOf>[0] = [];
  const said: string[] = [];
  for (const run of runs) {
    const tool = run.layerId === layer.id ? layer.ir.tools.find(({ name }) => name === run.tool) : undefined;
    const isWay = run.tool === GO_TO_VIEW && !run.layerId;
    const view = isWay && layer.ir.views.find(({ name }) => name === run.trace[0]?.target);
    const leave = (why: string): unknown => leftOut.push({ tool: run.tool, why });
    if (!run.envelope || run.envelope.pending) leave('it has not ended');
    else if (run.argsWithheld) leave('it never started');
    else if (view && run.envelope.ok) steps.push(openStep(run.id, view.name));
    else if (isWay) leave('it did not go to a view of this layer');
    else if (!tool) leave('it is not a tool of this layer');
    else {
      if (!steps.length) steps.push(...wayTo(tool, layer));
      steps.push(callStep(run, tool, said));
      calls.push({ step: steps.at(-1)!, run, tool });
    }
  }
  return { steps, variables: variablesOf(calls), leftOut };
}
