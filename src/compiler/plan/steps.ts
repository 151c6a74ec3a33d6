import type { IR, Tool } from '../../ir/types';
import { among, quote } from '../diagnostics/report';
import { EXPECT_KEYS, STEP_KEYS } from '../format/plan';
import { isRecord, type JsonNode } from './document';
import { expectsFailure, readChecks } from './expect';
import type { PlanStep } from './model';
import { checkParams } from './params';
import { checkPlaceholders, type Earlier } from './references';

/** Reads the steps of one plan, in order. With no IR, as while the layer has errors, names go unchecked. */
export class StepReader {
  readonly writtenSecrets: string[] = [];
  /** An id of a shared plan may be used again, and then means the later step. */
  readonly #ownIds = new Set<string>();

  constructor(
    private readonly ir: IR | undefined,
    private readonly earlier: Earlier,
  ) {}

  read(node: JsonNode): PlanStep | undefined {
    if (!isRecord(node.value))
      return node.refuse('plan.shape', 'a step must be an object such as { "tool": … }');
    const [call, open] = [node.get('tool'), node.get('open')];
    const failures = node.report.failures;
    node.noteUnknownKeys(
      Object.keys(STEP_KEYS),
      'step',
      ({ name, value }) => typeof value === 'object' || Object.hasOwn(EXPECT_KEYS, name) || !call,
    );
    const inputs = ['params', 'expect'].flatMap((key) => node.get(key) ?? []);
    if (!call && node.report.failures === failures) {
      const stray = inputs.find(({ value, children }) => !isRecord(value) || children.size);
      stray?.refuseKey('plan.steps', `this step has no tool, so ${quote(stray.name)} would do nothing`);
    }
    if (call && open) open.refuseKey('plan.steps', 'a step has "tool" or "open", not both');
    for (const text of [...inputs, ...(open ? [open] : [])].flatMap((one) => one.texts()))
      checkPlaceholders(text, this.earlier);

    const tool = call && this.#toolNamed(call);
    if (tool) this.writtenSecrets.push(...checkParams(node, tool, expectsFailure(node)));
    const params = node.get('params')?.value;
    const action = call ?? open;
    return {
      caption: node.get('gherkin')?.text(),
      id: this.#idOf(node, tool),
      tool: call?.text(),
      open: open && this.#placeNamed(open),
      params: isRecord(params) ? params : {},
      checks: action ? readChecks(node, action, tool) : [],
      position: (action ?? node).position,
    };
  }

  #toolNamed(node: JsonNode): Tool | undefined {
    const name = node.text();
    if (name === undefined || !this.ir) return undefined;
    const { tools } = this.ir;
    const advice = among(name, () => tools.map((tool) => tool.name));
    return (
      tools.find((tool) => tool.name === name) ??
      node.refuse('plan.tool', `unknown tool ${quote(name)}`, advice)
    );
  }

  #placeNamed(node: JsonNode): string | undefined {
    const place = node.text();
    const views = this.ir?.views.map(({ name }) => name);
    if (place === undefined || /^\/(?![/\\])/.test(place) || (views?.includes(place) ?? true)) return place;
    const advice = among(place, () => views!);
    return node.refuse(
      'plan.open',
      `${quote(place)} is not a view, nor a path that starts with one /`,
      advice,
    );
  }

  #idOf(step: JsonNode, tool: Tool | undefined): string | undefined {
    const node = step.get('id');
    const id = node?.text();
    if (!node || id === undefined || !node.must(/^[\w-]+$/.test(id), 'letters, digits, _ and -'))
      return undefined;
    if (!step.get('tool')) return node.refuseKey('plan.steps', 'this step has no tool, so it has no result');
    if (this.#ownIds.has(id)) return node.refuse('plan.steps', `an earlier step has the id ${quote(id)}`);
    this.#ownIds.add(id);
    this.earlier.set(id, tool);
    return id;
  }
}
