/** Runs steps that are not yet a tool, and tells what came of them. */
import { applyAdditions } from '../../authoring/additions';
import { LayerDraft } from '../../authoring/layer-draft';
import { textsOf } from '../../authoring/outline/format';
import { REF } from '../../authoring/outline/refs';
import { propose, type Proposal } from '../../authoring/proposal';
import type { RecordedAction } from '../../authoring/types';
import { TRIAL_TOOL, type Aim } from '../../extension/author/protocol';
import { messageOf } from '../../extension/rpc';
import { secretValues } from '../../ir/redact';
import { isAction } from '../../ir/steps';
import type { Args, Envelope } from '../../ir/types';
import { withLocalFiles, type Access } from '../local-files';
import type { CallRequest } from '../session/protocol';
import { changesBetween, type Changes } from './changes';
import { addedBetween, save, type Added } from './save';
import type { WrittenStep } from './step-words';
import { trialTool } from './trial-tool';
import type { Snapshot, Source, Workbench } from './workbench';

export interface TrialOptions extends Pick<CallRequest, 'via' | 'timeoutMs'> {
  /** Adds the components that the steps and the proposal name to the corpus. */
  map?: boolean;
  bound: Record<string, string>;
  access: Access;
}

export interface TrialResult {
  envelope: Envelope;
  /** The steps that were begun, as a tool would have them. */
  steps: Record<string, unknown>[];
  changes?: Changes;
  proposal?: Proposal;
  /** What the steps and the proposal need that the corpus lacked. */
  added: Added[];
  isMapped: boolean;
  warnings: string[];
}

/** After these, the page is as it was but for the field. */
const GENTLE = ['fill', 'choose', 'upload', 'hover'];

class Trial {
  readonly steps: TrialResult['steps'] = [];
  readonly warnings: string[] = [];
  readonly #typed: string[] = [];
  /** The last steps as a recording would have them, for judging the page's answer. */
  #action?: RecordedAction;
  #secretField?: string;
  source: Source;

  constructor(
    private readonly bench: Workbench,
    private readonly options: TrialOptions,
  ) {
    this.source = bench.requireSource();
  }

  #refsIn(steps: WrittenStep[]): string[] {
    const { components } = this.source.compilation.index();
    const isRef = (text: unknown): text is string =>
      typeof text === 'string' && REF.test(text) && !components.some(({ name }) => name === text);
    return [...new Set(steps.flatMap(({ body }) => [body.query, body.to]).filter(isRef))];
  }

  async #aimsOf(steps: WrittenStep[]): Promise<Map<unknown, Aim>> {
    const refs = this.#refsIn(steps);
    const aims = refs.length ? await this.bench.page.aim(refs) : [];
    const unsure = aims.findIndex(({ doubt }) => doubt);
    if (unsure >= 0) throw new Error(`no query finds ${refs[unsure]} alone. ${aims[unsure]!.doubt}`);
    return new Map(refs.map((ref, at) => [ref, aims[at]!]));
  }

  /**
   * A ref runs as a query, which after a change to the page could find another element. So a run ends before
   * such a step, and the ref is tested again.
   */
  #split(steps: WrittenStep[], aims: Map<unknown, Aim>): WrittenStep[][] {
    const runs: WrittenStep[][] = [[]];
    for (const step of steps) {
      const parts = this.#refsIn([step]).flatMap((ref) => aims.get(ref)!.target.parts);
      const isPositional = parts.some(({ index, component }) => index !== undefined || component.unstable);
      const isAtRisk = runs.at(-1)!.some(({ op }) => isPositional || !GENTLE.includes(op));
      if (parts.length && isAtRisk) runs.push([]);
      runs.at(-1)!.push(step);
    }
    return runs;
  }

  async #runPart(written: WrittenStep[], knownAims?: Map<unknown, Aim>): Promise<Envelope> {
    const { bench } = this;
    const { via, timeoutMs, bound, access } = this.options;
    const url = await bench.page.settle();
    const aims = knownAims ?? (await this.#aimsOf(written));
    const { ir, args, secrets, typed, steps, secretField, source } = trialTool(bench, this.source, written, {
      url,
      aims,
      bound,
    });
    const [tool] = ir.tools;
    const ready = await withLocalFiles(tool!, args, access);
    this.source = source;
    this.#secretField = secretField ?? this.#secretField;
    this.steps.push(...steps);
    this.#typed.push(...typed);
    bench.secrets.push(...secretValues(args, secrets));

    const query = tool!.steps.findLast(isAction)?.query;
    const rowKeys = Object.entries(args).filter(([name]) => name.startsWith('row_'));
    const standing = await bench.page.watch(
      this.#typed,
      query && { query, args: Object.fromEntries(rowKeys) as Args },
    );
    this.#action = { id: '', at: 0, url, standing, op: 'keypress', key: '' };

    const trial = { ir, refs: this.#refsIn(written) };
    const { envelope, warnings } = await bench.session.call({
      tool: TRIAL_TOOL,
      trial,
      args: ready,
      secrets,
      via,
      timeoutMs,
    });
    this.warnings.push(...warnings);
    return envelope;
  }

  async run(steps: WrittenStep[]): Promise<Envelope> {
    const aims = await this.#aimsOf(steps);
    const [first, ...later] = this.#split(steps, aims);
    let envelope = await this.#runPart(first!, aims);
    let done = first!.length;
    for (const part of later) {
      if (!envelope.ok) break;
      envelope = await this.#runPart(part).catch((error: unknown) => ({
        ok: false,
        message: messageOf(error),
      }));
      if (!envelope.ok)
        return {
          ...envelope,
          message: `after the first ${done} of the steps had run: ${envelope.message}`,
          acted: true,
        };
      done += part.length;
    }
    return envelope;
  }

  /** After a failure, only a refusal is worth a proposal. */
  async propose(before: Snapshot, isDone: boolean): Promise<Proposal | undefined> {
    const said = textsOf(before.nodes).map(({ name }) => name!);
    const aftermath = await this.bench.page.aftermath(this.#typed, said);
    const asked = before.outline.match(/^\s*password /m) && this.#secretField;
    const draft = new LayerDraft(this.source.files, this.source.compilation);
    const proposal = propose(draft, this.#action!, aftermath, {
      typed: this.#typed,
      passwordField: asked ?? undefined,
    });
    if (!isDone && !proposal.refused) return undefined;
    const files = applyAdditions(this.source.files, draft.additions);
    this.source = { files, compilation: this.bench.compile(files) };
    return proposal;
  }
}

export async function tryOut(
  bench: Workbench,
  written: WrittenStep[],
  options: TrialOptions,
): Promise<TrialResult> {
  if (options.map) bench.requireFolder();
  const original = bench.requireSource();
  const trial = new Trial(bench, options);
  const before = await bench.snapshot();
  const envelope = await trial.run(written);
  // A page that can no longer be asked has been left, and what went wrong is then not its content.
  if (envelope.message)
    envelope.message = await bench.page.masked(envelope.message).catch(() => envelope.message);

  const { steps, warnings } = trial;
  const result: TrialResult = { envelope, steps, added: [], isMapped: false, warnings };
  if (!envelope.ok && !envelope.acted) return result;
  // The steps have run, so whatever goes wrong from here must not hide their envelope.
  try {
    result.changes = changesBetween(before, await bench.snapshot());
    if (!envelope.ok || written.at(-1)!.op !== 'wait_for')
      result.proposal = await trial.propose(before, envelope.ok);
    const refused = result.proposal?.refused;
    if (refused && envelope.ok) result.envelope = { ok: false, message: refused, acted: true };
    result.added = addedBetween(original.compilation, trial.source.compilation);
    if (options.map) await save(bench, trial.source.files);
    result.isMapped = Boolean(options.map);
    // A whole outline may as well show the new names. In a comparison, they would look like changes.
    if (options.map && result.changes.outline !== undefined)
      result.changes.outline = (await bench.snapshot()).outline;
  } catch (error) {
    warnings.push(`after the steps: ${messageOf(error)}`);
  }
  return result;
}
