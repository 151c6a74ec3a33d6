import type { Extractor, Part, Predicate, Query } from '../../ir/types';
import type { Corpus } from '../corpus/corpus';
import { bytesOf } from '../corpus/flatten';
import type { Component, View } from '../corpus/model';
import type { Code } from '../diagnostics/codes';
import { among, quote, type Report } from '../diagnostics/report';
import { inMebibytes, LIMITS } from '../limits';
import { parseQuery, type ParsedQuery } from '../query';
import type { Span } from '../source';
import { spanIn, type Text } from '../yaml/nodes';

export interface ResolvedQuery {
  /** Absent if anything in it is wrong. */
  query?: Query;
  /** The components that its parts name, up to the first unknown one. */
  components: Component[];
  /** The component of the last part, if it is known. */
  target?: Component;
}

const sizeOf = (extractor?: Extractor): number =>
  extractor ? (extractor.within?.length ?? 0) + sizeOf(extractor.each) : 0;

/** Looks up the names that tools use, and turns the corpus faults that they depend on into errors. */
export class Resolver {
  readonly corpus: Corpus;
  readonly report: Report;
  #selectorBytes = 0;

  constructor(corpus: Corpus, report: Report) {
    this.corpus = corpus;
    this.report = report;
  }

  view(name: Text, code: Code): View | undefined {
    const { viewsByName, lost } = this.corpus;
    const view = viewsByName.get(name.value);
    if (view) this.report.escalate(view.fault);
    else if (!this.report.escalate(lost.faultOf(name.value))) {
      this.report.error(
        code,
        spanIn(name),
        `unknown view ${quote(name.value)}`,
        among(name.value, () => viewsByName.keys()),
      );
    }
    return view;
  }

  property(component: Component, name: string, at: () => Span): Extractor | undefined {
    const { properties, definition } = component;
    const property = properties.get(name);
    if (property) {
      this.report.escalate(property.fault);
      this.#spend(sizeOf(property.extractor), at);
      return property.extractor;
    }
    const unread =
      this.report.fatalIn(definition.node.file) ??
      definition.faults?.get('properties') ??
      definition.properties?.find((each) => !each.name)?.faults?.get('name');
    if (this.report.escalate(unread)) return undefined;
    const none = properties.size ? '' : ', which has no properties';
    const message = `property ${quote(name)} is not declared on component ${quote(component.name)}${none}`;
    this.report.error(
      'compile.prop-unresolved',
      at(),
      message,
      among(name, () => properties.keys()),
    );
    return undefined;
  }

  locators(component: Component, at: () => Span): string[] {
    this.report.escalate(component.fault);
    this.#spend(bytesOf(component.locators), at);
    return component.locators;
  }

  /** `lacksView`: the tool names an unknown view. That error explains any unknown component, which may be in it. */
  query(text: Text, view: View | undefined, lacksView = false, row?: Component): ResolvedQuery {
    const { query: parsed, error } = parseQuery(text.value);
    if (!parsed) {
      const at = spanIn(text, error!.offset, error!.offset + error!.length);
      this.report.error('compile.query-parse', at, `invalid query: ${error!.message}`);
      return { components: [] };
    }
    const failures = this.report.failures;
    const found: (Component | undefined)[] = [];
    const parts: Part[] = [];
    for (const part of parsed.parts) {
      const at = (): Span => spanIn(text, part.offset, part.offset + part.name.length);
      const component = this.#component(
        part.name,
        found.length ? found.at(-1) : row,
        view,
        at,
        parsed.parts.length === 1,
      );
      found.push(component);
      if (!component) {
        if (lacksView) this.report.failures++;
        else this.#unknownComponent(part.name, view, at());
        continue;
      }
      const locators = this.locators(component, at);
      const preds = part.predicates.map((predicate) => this.#predicate(predicate, component, text));
      parts.push(preds.length ? { locators, preds } : { locators });
    }
    const components = found.slice(
      0,
      found.includes(undefined) ? found.indexOf(undefined) : undefined,
    ) as Component[];
    const query = parsed.index === undefined ? { parts } : { parts, index: parsed.index };
    return { query: this.report.failures === failures ? query : undefined, components, target: found.at(-1) };
  }

  #predicate(
    written: ParsedQuery['parts'][number]['predicates'][number],
    component: Component,
    text: Text,
  ): Predicate {
    const { property, op, value, ci, offset, valueOffset } = written;
    const extractor = this.property(component, property, () =>
      spanIn(text, offset, offset + property.length),
    )!;
    if (/^['‘“].*['’”]$/.test(value) && text.value[valueOffset] !== '"') {
      const message =
        'only straight double quotes enclose a value, so these quotes are part of the text to match';
      const at = spanIn(text, valueOffset, valueOffset + value.length);
      this.report.warn('compile.quotes', at, message);
    }
    return ci ? { property, extractor, op, value, ci } : { property, extractor, op, value };
  }

  #component(
    name: string,
    outer: Component | undefined,
    view: View | undefined,
    at: () => Span,
    isAlone: boolean,
  ): Component | undefined {
    const { globals } = this.corpus;
    const scope = this.corpus.scope(view);
    if (outer) {
      const [local, global] = [scope.inside(outer, name), globals.inside(outer, name)];
      if (local || global)
        return global && (!local || global.chain.length < local.chain.length) ? global : local;
    }
    const local = scope.named(name);
    const component = local.at(view ? -1 : 0) ?? globals.named(name)[0];
    if (!component) return undefined;
    if (outer) {
      const message = `${quote(name)} is not a descendant of ${quote(outer.name)} in the corpus; it matches only if the page nests them`;
      this.report.warn('compile.query-descendant', at(), message);
    } else if (view && isAlone && local.length > 1 && local[0]!.parent !== component.parent) {
      const message = `${local.length} components in this view are named ${quote(name)}, and this means only the last, ${quote(component.chain.join(' '))}; name a parent before it`;
      this.report.warn('compile.query-ambiguous', at(), message);
    }
    return component;
  }

  #unknownComponent(name: string, view: View | undefined, at: Span): void {
    const { corpus, report } = this;
    const elsewhere = corpus.scope(undefined).named(name)[0]?.view;
    if (!elsewhere && report.escalate(corpus.lost.faultOf(name))) return;
    const hint = elsewhere
      ? ` in view ${quote(view!.name.value)}; it belongs to ${quote(elsewhere.name.value)}, so make it global or drop ensure_view`
      : '';
    const names = (): string[] => [...corpus.scope(view).names, ...corpus.globals.names];
    report.error('compile.query-ref', at, `unknown component ${quote(name)}${hint}`, among(name, names));
  }

  /** Each use of a component copies its selectors, so a small layer could otherwise make a vast IR. */
  #spend(bytes: number, at: () => Span): void {
    const wasWithin = this.#selectorBytes <= LIMITS.selectorBytes;
    this.#selectorBytes += bytes;
    if (!wasWithin || this.#selectorBytes <= LIMITS.selectorBytes) return;
    this.report.error(
      'limit.exceeded',
      at(),
      `the queries expand to more than ${inMebibytes(LIMITS.selectorBytes)} of selectors`,
    );
  }
}
