/** From a recording to tools, one for each view that it crosses, and the journey that joins them. */
import type { Args } from '../../ir/types';
import type { DraftView, LayerDraft, ToolYaml } from '../layer-draft';
import { writeQuery } from '../queries';
import { addRead, differencesOf, listOf, pluralOf, readTool, sentenceOf, type Selection } from '../reads';
import type { Aftermath, Difference, Feedback, Place, RecordedAction, TargetPart } from '../types';
import { typedName } from '../words';
import { doubtsAbout, judge, refusalPart } from './outcome';
import type { ParamEdits, Slot } from './params';
import { StepWriter } from './steps';
import { followTabs } from './tabs';
import { entryIn, targetOf, tidy } from './tidy';
import { foreignDescription, toolNameFor } from './tool-name';

/** What the user has changed in the review. A tool's name and description are under its id. */
export interface Edits extends ParamEdits {
  removed: Record<string, boolean>;
  descriptions: Record<string, string>;
  waits: Record<string, boolean>;
  /** By tool: the message that the user picked as its refusal, or false for none. */
  refusals: Record<string, TargetPart | false | undefined>;
  returns?: Selection;
}

export const NO_EDITS: Edits = {
  removed: {},
  fixed: {},
  names: {},
  descriptions: {},
  waits: {},
  refusals: {},
};

export interface PlannedStep {
  action: RecordedAction;
  /** The query or key. Absent for a step that is left out. */
  text?: string;
  slots: Slot[];
  /** Why the tool cannot be kept with this step in it. */
  obstacle?: string;
}

export interface PlannedTool {
  id: string;
  yaml: ToolYaml;
  route: string;
  /** Where it was recorded. */
  url: string;
  steps: PlannedStep[];
  waits: { id: string; feedback: Feedback; chosen: boolean }[];
  /** The view that it ends on, if that is another. */
  leadsTo?: string;
  examples: Args;
  /** Where testing it against the page gave something other than what was seen or done. */
  differences: Difference[];
}

export interface Plan {
  tools: PlannedTool[];
  /** Steps that are left out, and that no tool has beside it. */
  leftOver: PlannedStep[];
  journey?: string;
}

interface Segment {
  view: DraftView;
  entries: { action: RecordedAction; isKept: boolean }[];
}

const keptIn = ({ entries }: Segment): RecordedAction[] =>
  entries.filter((one) => one.isKept).map((one) => one.action);

function valuesOf(actions: RecordedAction[]): string[] {
  return actions.flatMap((action) => [
    entryIn(action)?.value ?? '',
    ...(targetOf(action)?.parts.flatMap(({ key }) => (key?.kind === 'row' ? key.value : [])) ?? []),
  ]);
}

class Planner {
  readonly #values: string[];

  constructor(
    private readonly draft: LayerDraft,
    private readonly actions: RecordedAction[],
    private readonly edits: Edits,
  ) {
    this.#values = valuesOf(actions);
  }

  /** A hash that changes while the screen stays, as a filter or a deep link does, starts no view. */
  #viewAt(place: Place, last?: { view: DraftView; action: RecordedAction }): DraftView {
    const { url } = place;
    const isSamePage = last?.action.aftermath?.stayed && last.action.url.split('#')[0] === url.split('#')[0];
    return isSamePage && !this.draft.findView(url) ? last.view : this.draft.view(place, this.#values);
  }

  #split(): { segments: Segment[]; leftOver: Segment['entries'] } {
    const segments: Segment[] = [];
    let waiting: Segment['entries'] = [];
    for (const { action, isStray } of tidy(this.actions)) {
      const current = segments.at(-1);
      const isKept = action.op !== 'unsupported' && !(this.edits.removed[action.id] ?? isStray);
      if (!isKept) {
        (current?.entries ?? waiting).push({ action, isKept });
        continue;
      }
      const last = current && { view: current.view, action: keptIn(current).at(-1)! };
      // What is done in a pop-up belongs to the tool that opened it.
      const view = last && action.tab !== undefined ? last.view : this.#viewAt(action, last);
      if (view !== current?.view) segments.push({ view, entries: waiting });
      waiting = [];
      segments.at(-1)!.entries.push({ action, isKept });
    }
    return { segments, leftOver: waiting };
  }

  /** The page's answer to the last step. It may have come only after an idle click or two. */
  #answerTo({ entries }: Segment): Aftermath | undefined {
    const [last, ...later] = entries
      .slice(entries.findLastIndex(({ isKept }) => isKept))
      .map(({ action }) => action);
    let answer = last!.aftermath;
    for (const { aftermath } of later) {
      if (!answer || !aftermath || aftermath.reacted) break;
      const alarms = [...(answer.alarms ?? []), ...(aftermath.alarms ?? [])];
      answer = {
        ...answer,
        url: aftermath.url,
        alarms,
        feedback: [...answer.feedback, ...aftermath.feedback],
      };
    }
    return answer;
  }

  #addWaits(writer: StepWriter, offered: Feedback[]): PlannedTool['waits'] {
    const byId = new Map(
      offered
        .filter((feedback) => writer.canWaitFor(feedback))
        .map((feedback) => [`${feedback.kind} ${feedback.component.selector}`, feedback]),
    );
    const best = [...byId.values()].find(({ kind }) => kind !== 'busy');
    return Array.from(byId, ([id, feedback]) => {
      const chosen = this.edits.waits[id] ?? (feedback.kind === 'busy' || feedback === best);
      if (chosen) writer.waitFor(feedback);
      return { id, feedback, chosen };
    });
  }

  #finish(id: string, yaml: ToolYaml): ToolYaml {
    const name = this.draft.freeToolName(
      typedName(this.edits.names[id], /[^\w.-]+/g).slice(0, 120) || yaml.name,
    );
    const description = this.edits.descriptions[id]?.trim() || yaml.description || sentenceOf(name);
    const tool = { ...yaml, name, description };
    this.draft.addTool(tool);
    return tool;
  }

  #actingTool(segment: Segment, readView?: DraftView): PlannedTool {
    const { view, entries } = segment;
    const kept = keptIn(segment);
    const rows = kept.flatMap((one) => targetOf(one)?.parts.filter(({ key }) => key?.kind === 'row') ?? []);
    const writer = new StepWriter(
      this.draft,
      view,
      this.edits,
      new Set(rows.map((one) => one.component.selector)).size,
    );
    const { declared, slots, examples } = writer.params;
    const { openers, misplaced, endsInTab } = followTabs(
      kept,
      entries.map(({ action }) => action),
    );
    const steps = entries.map(({ action, isKept }): PlannedStep => {
      const from = slots.length;
      return {
        action,
        text: isKept ? writer.add(action, openers.has(action)) : undefined,
        slots: slots.slice(from),
        obstacle: misplaced.get(action),
      };
    });
    const answer = this.#answerTo(segment);
    const last = kept.at(-1)!;
    const hasMoved = answer && last.tab === undefined && answer.url !== last.url;
    const end = hasMoved && answer.navigated ? this.#viewAt(answer, { view, action: last }) : view;
    const outcome = judge(kept, hasMoved && !answer.navigated ? undefined : answer, end !== view);
    if (end !== view) writer.steps.push({ wait_for: { view: end.name } });
    // A result is picked in the recorded tab, so a tool that ends in another cannot read it.
    const selection = readView === view && end === view && !endsInTab ? this.edits.returns : undefined;
    // A search need not find a row that is just what was typed.
    const isApt = ({ kind, key }: Feedback): boolean =>
      !(selection?.asList && kind === 'echo' && key!.kind === 'row');
    const feedback = outcome.feedback.filter(isApt);
    const waits = this.#addWaits(writer, feedback);
    const id = `tool ${kept[0]!.id}`;
    const refusal = refusalPart(outcome, this.edits.refusals[id]);
    const list = selection && listOf(selection);
    const returns = selection
      ? addRead(this.draft, view, selection).returns
      : kept.some(({ downloads }) => downloads) && { download: true };
    const yaml = this.#finish(id, {
      name: toolNameFor(kept, {
        feedback,
        view: view.name,
        lastParam: slots.findLast(({ param }) => param)?.param,
        found: list && pluralOf(list, view),
      }),
      description: foreignDescription(kept),
      ensure_view: view.name,
      ...(declared.length && { params: declared }),
      steps: writer.steps,
      ...(refusal && { fail_on: { query: writeQuery(this.draft, view, [refusal]) } }),
      ...(returns && { returns }),
    });
    const leadsTo = end === view ? undefined : end.name;
    const hasEvidence = Boolean(leadsTo || returns) || waits.some(({ chosen }) => chosen);
    const differences = [
      ...kept.flatMap((action) => targetOf(action)?.differences ?? []),
      ...(selection ? differencesOf(selection) : []),
      ...doubtsAbout(outcome, hasEvidence),
    ];
    return { id, yaml, route: view.route, url: kept[0]!.url, steps, waits, leadsTo, examples, differences };
  }

  /** What is read on a view where nothing was done is a tool of its own. */
  #readingTool(view: DraftView, arrival?: Aftermath): PlannedTool {
    const selection = this.edits.returns!;
    const { picked, asList } = selection;
    const read = addRead(this.draft, view, selection);
    const writer = new StepWriter(this.draft, view, this.edits, 0);
    const waits = this.#addWaits(writer, arrival?.feedback.filter(({ kind }) => kind === 'busy') ?? []);
    // A list may well be empty, but a value is expected.
    if (!asList) writer.steps.push({ wait_for: { query: read.query } });
    const { returns, ...head } = readTool(this.draft, view, read);
    const yaml = this.#finish('tool returns', {
      ...head,
      ...(writer.steps.length && { steps: writer.steps }),
      returns,
    });
    return {
      id: 'tool returns',
      yaml,
      route: view.route,
      url: picked.url,
      steps: [],
      waits,
      examples: {},
      differences: differencesOf(selection),
    };
  }

  plan(): Plan {
    const { segments, leftOver } = this.#split();
    const last = segments.at(-1);
    const { returns } = this.edits;
    const readView =
      returns && this.#viewAt(returns.picked, last && { view: last.view, action: keptIn(last).at(-1)! });
    const tools = segments.map((segment) =>
      this.#actingTool(segment, segment === last ? readView : undefined),
    );
    if (readView && !tools.at(-1)?.yaml.returns)
      tools.push(this.#readingTool(readView, last && this.#answerTo(last)));
    const plan = { tools, leftOver: leftOver.map(({ action }) => ({ action, slots: [] })) };
    if (tools.length < 2) return plan;
    const goal = tools[segments.length - 1]!.yaml;
    const steps = tools.map(({ yaml: { name, description } }, at) => ({
      tool: name,
      ...(at && { reason: description }),
    }));
    return { ...plan, journey: this.draft.addJourney(`${goal.name}_journey`, goal.description, steps) };
  }
}

/** Adds the recording's components, tools and journey to the draft. */
export function planRecording(draft: LayerDraft, actions: RecordedAction[], edits: Edits): Plan {
  return new Planner(draft, actions, edits).plan();
}
