import { PLACEHOLDER } from '../../ir/template';
import type { View } from '../corpus/model';
import { among, quote, type Report } from '../diagnostics/report';
import type { ToolEntry } from '../format/layer';
import type { Span } from '../source';
import type { QuerySite } from '../types';
import { spanIn, type Text } from '../yaml/nodes';
import type { ResolvedQuery, Resolver } from './resolve';

export interface QueryUse extends ResolvedQuery, Pick<QuerySite, 'role' | 'step'> {
  text: Text;
}

const MAX_FAULTS_IN_TEXT = 20;
const WHOLE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

/** What the parts of one tool share while it is compiled, and what editors learn of it afterwards. */
export class ToolContext {
  readonly entry: ToolEntry;
  readonly resolver: Resolver;
  readonly report: Report;
  readonly view?: View;
  readonly params: Set<string>;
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
    this.params = new Set(entry.params?.flatMap(({ name }) => name?.value ?? []));
    const stepViews = entry.steps?.map((step) => (step.navigate ?? step.wait_for)?.view) ?? [];
    this.#lacksView = [entry.ensure_view, ...stepViews].some(
      (name) => name?.value && !resolver.corpus.viewsByName.has(name.value),
    );
  }

  query(text: Text | undefined, role: QueryUse['role']): ResolvedQuery {
    if (!text) return { components: [] };
    const resolved = this.resolver.query(text, this.view, this.#lacksView);
    if (resolved.components.length) this.template(text);
    this.sites.push({ ...resolved, text, role, step: role === 'step' ? this.stepSpans.length : undefined });
    return resolved;
  }

  /** Checks the placeholders in a text, and returns the text. */
  template(text: Text | undefined): string | undefined {
    if (!text?.value.includes('{{')) return text?.value;
    let faults = 0;
    for (const { 0: written, 1: inner, index } of text.value.matchAll(/\{\{([^{}]*)\}\}/g)) {
      const name = inner!.trim();
      const isPlaceholder = WHOLE_PLACEHOLDER.test(written);
      this.usedParams.add(name);
      if (isPlaceholder && this.params.has(name)) continue;
      // Finding the place costs a walk over the text.
      if (++faults > MAX_FAULTS_IN_TEXT && (this.report.failures || !isPlaceholder)) continue;
      const start = index + written.indexOf(name);
      const at = spanIn(text, start, start + name.length);
      if (isPlaceholder) this.#unknownParam(name, at);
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
      among(name, () => this.params),
    );
  }
}
