import { PLACEHOLDER } from '../../ir/template';
import type { Component, View } from '../corpus/model';
import { among, quote, type Report } from '../diagnostics/report';
import type { ParamEntry, ToolEntry } from '../format/layer';
import type { StepEntry } from '../format/steps';
import type { Span } from '../source';
import type { QuerySite } from '../types';
import { spanIn, type Text } from '../yaml/nodes';
import type { ResolvedQuery, Resolver } from './resolve';

export interface QueryUse extends ResolvedQuery, Pick<QuerySite, 'role' | 'step' | 'path'> {
  text: Text;
}

/** Where in a result a field stands. */
export interface Place {
  path: string[];
  /** The component of the row that holds it, if that is known. */
  row?: Component;
}

const MAX_FAULTS_IN_TEXT = 20;
const WHOLE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

const STEP_ROLES: QueryUse['role'][] = ['step', 'to', 'if', 'more'];

const viewsIn = (steps: StepEntry[] = []): (Text | undefined)[] =>
  steps.flatMap((step) => [(step.navigate ?? step.wait_for)?.view, ...viewsIn(step.for_each?.steps)]);

/** What the parts of one tool share while it is compiled, and what editors learn of it afterwards. */
export class ToolContext {
  readonly entry: ToolEntry;
  readonly resolver: Resolver;
  readonly report: Report;
  readonly view?: View;
  readonly params: Map<string, ParamEntry>;
  /** The loops around the step that is being compiled: what each calls its item, and its list param. */
  readonly loops = new Map<string, string>();
  readonly itemNames: Text[] = [];
  readonly usedParams = new Set<string>();
  readonly sites: QueryUse[] = [];
  /** One for each step of the IR. */
  readonly stepSpans: Span[] = [];
  readonly #lacksView: boolean;

  constructor(entry: ToolEntry, resolver: Resolver) {
    this.entry = entry;
    this.resolver = resolver;
    this.report = resolver.report;
    this.view = entry.ensure_view?.value
      ? resolver.view(entry.ensure_view, 'compile.ensure-view')
      : undefined;
    this.params = new Map(entry.params?.flatMap((param) => (param.name ? [[param.name.value, param]] : [])));
    const stepViews = [entry.steps, entry.on_fail].flatMap(viewsIn);
    this.#lacksView = [entry.ensure_view, ...stepViews].some(
      (name) => name?.value && !resolver.corpus.viewsByName.has(name.value),
    );
  }

  query(text: Text | undefined, role: QueryUse['role'], { row, path }: Partial<Place> = {}): ResolvedQuery {
    if (!text) return { components: [] };
    const resolved = this.resolver.query(text, this.view, this.#lacksView, row);
    if (resolved.components.length) this.template(text);
    this.sites.push({
      ...resolved,
      text,
      role,
      path,
      step: STEP_ROLES.includes(role) ? this.stepSpans.length : undefined,
    });
    return resolved;
  }

  /** The param that a placeholder takes its value from, and whether that value is a whole list. */
  sourceOf(name: string): { param: ParamEntry; isList: boolean } | undefined {
    const param = this.params.get(this.loops.get(name) ?? name);
    return param && { param, isList: Boolean(param.list) && !this.loops.has(name) };
  }

  #misuseOf(name: string, takesList: boolean): string | undefined {
    const item = [...this.loops].find(([, list]) => list === name)?.[0];
    if (item) return `inside its own for_each, write {{${item}}} and not {{${name}}}`;
    if (takesList || !this.sourceOf(name)!.isList) return undefined;
    return `{{${name}}} is a list, which only for_each, choose, upload and when can take`;
  }

  /** Checks the placeholders in a text, and returns the text. */
  template(text: Text | undefined, takesList = false): string | undefined {
    if (!text?.value.includes('{{')) return text?.value;
    let faults = 0;
    for (const { 0: written, 1: inner, index } of text.value.matchAll(/\{\{([^{}]*)\}\}/g)) {
      const name = inner!.trim();
      const isPlaceholder = WHOLE_PLACEHOLDER.test(written);
      this.usedParams.add(name);
      const isKnown = isPlaceholder && this.sourceOf(name);
      const misuse = isKnown && this.#misuseOf(name, takesList);
      if (isKnown && !misuse) continue;
      // Finding the place costs a walk over the text.
      if (++faults > MAX_FAULTS_IN_TEXT && (this.report.failures || !isPlaceholder)) continue;
      const start = index + written.indexOf(name);
      const at = spanIn(text, start, start + name.length);
      if (misuse) this.report.error('compile.param-kind', at, misuse);
      else if (isPlaceholder) this.#unknownParam(name, at);
      else {
        const message = `${quote(written)} is not filled in: a placeholder holds one name made of A-Z, a-z, digits, "_" and "."`;
        this.report[this.params.has(name) ? 'error' : 'warn']('compile.param', at, message);
      }
    }
    return text.value;
  }

  #unknownParam(name: string, at: Span): void {
    const { faults, params } = this.entry;
    const unread = faults?.get('params') ?? params?.find((param) => !param.name)?.faults?.get('name');
    if (this.report.escalate(unread)) return;
    this.report.error(
      'compile.param',
      at,
      `unknown param {{${name}}}`,
      among(name, () => [...this.params.keys(), ...this.loops.keys()]),
    );
  }
}
