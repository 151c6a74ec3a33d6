import { splitSelectorList } from '../../ir/selector';
import { selectorProblem } from '../css';
import { among, quote, type Fault, type Report } from '../diagnostics/report';
import type { LostNames } from '../folder';
import type { ComponentDefinition, CorpusFile } from '../format/corpus';
import { LIMITS } from '../limits';
import { sourceOf, type Span } from '../source';
import { keySpan, spanIn, valuesOf, type Text } from '../yaml/nodes';
import type { Component, Property, View } from './model';

/** Every selector of `outer`, a space, and every selector of `inner`. */
export const compose = (outer: string[], inner: string[]): string[] =>
  outer.flatMap((first) => inner.map((second) => `${first} ${second}`));

/** Roughly what some selectors add to an IR file. */
export const bytesOf = (selectors: string[]): number =>
  selectors.reduce((sum, { length }) => sum + length + 16, 0);

/** Reports a selector list that a browser would refuse. */
export function checkSelector(
  at: Span,
  selector: string,
  relative: boolean,
  report: Report,
): Fault | undefined {
  if (selector.length > LIMITS.expressionLength) {
    return report.warn(
      'limit.exceeded',
      at,
      `a selector is longer than ${LIMITS.expressionLength} characters`,
    );
  }
  const problem = selectorProblem(selector, relative);
  return problem
    ? report.warn('selector-invalid', at, `invalid CSS selector ${quote(selector)}: ${problem}`)
    : undefined;
}

const REF_SIBLINGS = ['name', 'selector', 'properties', 'children', 'privacy'];

/** Expands `$ref`s and composes selectors, within the limits. */
export class Flattener {
  readonly #report: Report;
  readonly #lost: LostNames;
  readonly #named = new Map<string, ComponentDefinition>();
  /** Those being expanded, to find circles. */
  readonly #open = new Set<ComponentDefinition>();
  readonly #checked = new Map<string, string[]>();
  readonly #anyNamedIsPrivate: () => boolean;
  #entries = 0;

  constructor(files: CorpusFile[], lost: LostNames, report: Report) {
    this.#report = report;
    this.#lost = lost;
    const definitions = files.flatMap((file) => file.definitions ?? []);
    for (const definition of [...files.flatMap((file) => file.components ?? []), ...definitions]) {
      const name = definition.name?.value;
      if (name && !definition.$ref && !this.#named.has(name)) this.#named.set(name, definition);
    }
    let isPrivate: boolean | undefined;
    this.#anyNamedIsPrivate = () =>
      (isPrivate ??= definitions.some(({ node }) => valuesOf(node, 'privacy').length));
  }

  /** The components at every depth, parents first. */
  flatten(definitions: ComponentDefinition[] = [], view?: View): Component[] {
    const all: Component[] = [];
    for (const definition of definitions) this.#add(definition, undefined, view, all);
    return this.#entries > LIMITS.corpusEntries ? [] : all;
  }

  #add(
    written: ComponentDefinition,
    parent: Component | undefined,
    view: View | undefined,
    all: Component[],
  ): void {
    if (!this.#spend(1, written)) return;
    const definition = written.$ref ? this.#follow(written, written.$ref) : written;
    if (!definition) return;
    if (parent?.chain.length === LIMITS.componentDepth) {
      return this.#refuse(written, `components are nested more than ${LIMITS.componentDepth} deep`);
    }
    const name = definition.name?.value ?? '';
    const own = this.#selectorsOf(definition, parent);
    const fault = parent?.fault ?? own.fault;
    const component: Component = {
      name,
      definition,
      parent,
      children: [],
      view,
      chain: parent ? [...parent.chain, name] : [name],
      selectors: own.selectors,
      locators: fault ? [] : parent ? compose(parent.locators, own.selectors) : own.selectors,
      properties: this.#propertiesOf(definition),
      fault,
    };
    if (!this.#spend(component.locators.length + (definition.properties?.length ?? 0), written)) return;
    all.push(component);
    parent?.children.push(component);
    this.#open.add(definition);
    for (const child of definition.children ?? []) this.#add(child, component, view, all);
    this.#open.delete(definition);
  }

  #spend(entries: number, at: ComponentDefinition): boolean {
    if (this.#entries > LIMITS.corpusEntries) return false;
    this.#entries += entries;
    if (this.#entries <= LIMITS.corpusEntries) return true;
    this.#refuse(
      at,
      `the corpus expands to more than ${LIMITS.corpusEntries} components, selectors and properties`,
    );
    return false;
  }

  #refuse({ node }: ComponentDefinition, message: string): void {
    this.#lost.all = this.#report.error('limit.exceeded', keySpan(node), message);
    this.#entries = Infinity;
  }

  #follow(written: ComponentDefinition, ref: Text): ComponentDefinition | undefined {
    for (const { key, value } of written.node.entries.filter((entry) =>
      REF_SIBLINGS.includes(entry.key.value),
    )) {
      const fault = this.#report.warn(
        'unknown-field',
        key,
        `${quote(key.value)} has no effect beside "$ref"`,
      );
      if (key.value === 'privacy' || valuesOf(value, 'privacy').length) this.#report.escalate(fault);
    }
    const target = this.#named.get(ref.value);
    if (target && !this.#open.has(target)) return target;

    const fault = target
      ? this.#report.warn('ref-circular', spanIn(ref), `${quote(ref.value)} contains itself`)
      : (this.#lost.faultOf(ref.value) ??
        this.#report.warn(
          'ref-unresolved',
          spanIn(ref),
          `no top-level component or definition is named ${quote(ref.value)}`,
          among(ref.value, () => this.#named.keys()),
        ));
    this.#lost.add(ref.value, fault);
    // What it was meant to bring in may have been a privacy rule.
    if (!target && this.#anyNamedIsPrivate()) this.#report.escalate(fault);
    return undefined;
  }

  #selectorsOf(definition: ComponentDefinition, parent?: Component): { selectors: string[]; fault?: Fault } {
    const { selector = [], faults, node } = definition;
    let fault = faults?.get('selector') ?? faults?.get('$ref');
    const selectors = [selector].flat().flatMap((text) => {
      const key = `${Boolean(parent)} ${text.value}`;
      const known = this.#checked.get(key);
      if (known) return known;
      const alternatives = splitSelectorList(text.value);
      const found = checkSelector(text, alternatives.join(', '), Boolean(parent), this.#report);
      if (!found) this.#checked.set(key, alternatives);
      fault ??= found;
      return alternatives;
    });
    if (Array.isArray(selector) && selector.length === 1) fault ??= this.#unquotedAttribute(definition);
    if (selectors.length * (parent?.locators.length ?? 1) > LIMITS.selectorCombinations) {
      const message = `with those of its ancestors, these selectors make more than ${LIMITS.selectorCombinations} combinations`;
      fault ??= this.#report.warn('limit.exceeded', keySpan(node, 'selector'), message);
    }
    return { selectors, fault };
  }

  /** `selector: [data-row]` is a YAML list that holds the element name `data-row`. */
  #unquotedAttribute({ node }: ComponentDefinition): Fault | undefined {
    const list = node.entries.find(({ key }) => key.value === 'selector')!.value;
    if (!/^\[(?:data|aria)-[\w-]+\]$/.test(sourceOf(list))) return undefined;
    const message = 'YAML reads an unquoted [ ] as a list; put an attribute selector in quotes';
    return this.#report.warn('selector-invalid', list, message, { suggestion: `'${sourceOf(list)}'` });
  }

  #propertiesOf({ properties = [] }: ComponentDefinition): Map<string, Property> {
    const byName = new Map<string, Property>();
    for (const definition of properties) {
      const { name } = definition;
      if (!name) continue;
      if (!byName.has(name.value)) byName.set(name.value, { name, definition });
      else {
        const message = `the property ${quote(name.value)} is declared twice; the first one is used`;
        this.#report.warn('component-property-duplicate', spanIn(name), message);
      }
    }
    return byName;
  }
}
