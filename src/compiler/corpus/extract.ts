import { splitSelectorList } from '../../ir/selector';
import type { Extractor, Refinement } from '../../ir/types';
import { CONTROL_STATES, TRANSFORMS } from '../../ir/vocabulary';
import { among, quote, type Advice, type Fault, type Report } from '../diagnostics/report';
import type { ExtractEntry } from '../format/corpus';
import { LIMITS } from '../limits';
import { patternProblem, translatePattern } from '../pattern';
import type { Span } from '../source';
import { keySpan, spanIn, type Text } from '../yaml/nodes';
import { checkSelector } from './flatten';
import type { Component, Property } from './model';
import { findDescendant, readThrough, refined, scoped, type PathStep } from './path';

type Outcome = Extractor | Fault;

const isFault = (outcome: object): outcome is Fault => 'code' in outcome;

const NAMED_FORMS = ['text', 'raw_text', 'inner_text', 'inner_html', 'text_only'] as const;
const PATH = /^[\p{L}\p{N}_-]+(?:\[\])?(?:\.[\p{L}\p{N}_-]+(?:\[\])?)*$/u;
const INVALID = 'component-property-extract-invalid';

/** Compiles the `extract` of one component's properties, in any generation's form. */
class PropertyCompiler {
  readonly #owner: Component;
  readonly #report: Report;

  constructor(owner: Component, report: Report) {
    this.#owner = owner;
    this.#report = report;
  }

  compile({ name, definition: { extract, transform, faults } }: Property): Outcome {
    if (!/^[\w-]+$/.test(name.value)) {
      return this.#invalid(spanIn(name), 'a property name can hold only A-Z, a-z, digits, "_" and "-"');
    }
    const fault = faults?.get('extract') ?? faults?.get('transform');
    if (fault) return fault;
    const read = !extract
      ? { kind: 'text' as const }
      : 'node' in extract
        ? this.#object(extract)
        : this.#string(extract);
    if (isFault(read) || !transform?.value) return read;
    const refinement = this.#transform(transform);
    return !refinement ? read : isFault(refinement) ? refinement : refined(read, refinement);
  }

  #invalid(at: Span, message: string, advice?: Advice): Fault {
    return this.#report.warn(INVALID, at, message, advice);
  }

  #string(text: Text): Outcome {
    const written = text.value.trim();
    const named = NAMED_FORMS.find((form) => form === (written || 'text'));
    if (named) return { kind: named };
    if (written.startsWith('attr=')) return this.#attribute(written.slice('attr='.length).trim(), text);
    const exists = written.startsWith('exists:');
    const rest = exists ? written.slice('exists:'.length).trim() : written;
    if (PATH.test(rest) && !rest.includes('[')) {
      // `span.price` is CSS and `Price.text` a path. A name that is meant as a component must not pass in silence.
      const [first] = rest.split('.');
      const isPath = findDescendant(this.#owner, first!) || /^\p{Lu}.*\p{Ll}/u.test(first!);
      const outcome =
        isPath && (exists || rest.includes('.')) && this.#path(text, rest, { exists, lenient: true });
      if (outcome && !(isFault(outcome) && outcome.code.startsWith('compile.extract-'))) return outcome;
      if (
        !exists &&
        /^(?:value|checked|selected|disabled|expanded|href|src|txt|te?xt_?content|inner_?(?:text|html))$/i.test(
          rest,
        )
      ) {
        const message = `${quote(rest)} is read as a CSS selector here; the forms are text, attr=NAME and {from: dom.state, path: STATE}`;
        return this.#invalid(spanIn(text), message);
      }
    }
    const fault = checkSelector(text, rest, true, this.#report);
    const within = /(?:^|,)\s*>/.test(rest) ? scoped(splitSelectorList(rest)) : rest;
    return fault ?? { kind: exists ? 'exists' : 'text', within };
  }

  #attribute(attr: string, at: Span): Outcome {
    return /^[^\s"'=<>/]+$/.test(attr)
      ? { kind: 'attr', attr }
      : this.#invalid(at, `${quote(attr)} is not an attribute name`);
  }

  #object({ from, path, pattern, join, faults, node }: ExtractEntry): Outcome {
    const [fault] = faults?.values() ?? [];
    if (fault || !from) return fault!;
    const takesPath = from.value !== 'dom.text' && from.value !== 'dom.raw_text';
    if (takesPath !== Boolean(path?.value)) {
      return this.#invalid(keySpan(node, 'path'), `${from.value} ${takesPath ? 'needs a' : 'takes no'} path`);
    }
    const many = from.value === 'component' && path!.value.includes('[]');
    if (join && !(many && join.value)) {
      const message = 'join must be non-empty, and needs a component path with a Name[] step';
      return this.#report.warn('extract-join-invalid', keySpan(node, 'join'), message);
    }
    if (many && !join) return this.#invalid(path!, 'a path with a Name[] step needs a join');
    if (pattern && from.value === 'component.exists')
      return this.#invalid(pattern, 'component.exists takes no pattern');
    const refinement = pattern?.value ? this.#pattern(pattern, pattern.value) : undefined;
    if (refinement && isFault(refinement)) return refinement;
    if (from.value.startsWith('component')) {
      const exists = from.value === 'component.exists';
      return this.#path(path!, path!.value.trim(), { exists, refinement, join: join?.value });
    }
    const read = this.#own(from.value, path);
    return isFault(read) ? read : refined(read, refinement);
  }

  #own(from: string, path: Text | undefined): Outcome {
    if (!path?.value) return { kind: from === 'dom.text' ? 'text' : 'raw_text' };
    if (from === 'dom.attr') return this.#attribute(path.value, path);
    if (from === 'dom.cell') return { kind: 'cell', column: path.value };
    const state = CONTROL_STATES.find((name) => name === path.value);
    const advice = among(path.value, () => CONTROL_STATES);
    return state
      ? { kind: 'state', state }
      : this.#invalid(spanIn(path), `unknown state ${quote(path.value)}`, advice);
  }

  /** `lenient` is for the string form, where a path that leads nowhere is still valid as CSS. */
  #path(
    text: Text,
    path: string,
    options: { exists: boolean; lenient?: boolean; refinement?: Refinement; join?: string },
  ): Outcome {
    const { exists, lenient, refinement, join } = options;
    const names = path.split('.');
    const last = exists ? undefined : names.pop()!;
    if (!PATH.test(path) || !names.length || (last ?? path).includes('[')) {
      const form = exists ? 'Child or Child.Grandchild' : 'Child.property or Child[].property';
      return this.#invalid(text, `the path must look like ${form}`);
    }
    const fallback = lenient ? `, so ${quote(path)} is read as CSS` : '';
    const steps: PathStep[] = [];
    let at = text.value.indexOf(path, exists && lenient ? 'exists:'.length : 0);
    let from = this.#owner;
    for (const written of names) {
      const [name, outer] = [written.replace('[]', ''), from];
      const to = findDescendant(from, name);
      if (!to) {
        return (
          from.definition.faults?.get('children') ??
          this.#report.warn(
            lenient ? 'compile.extract-ref' : 'component-path-unresolved',
            spanIn(text, at, at + name.length),
            `no component ${quote(name)} is declared inside ${quote(from.name)}${fallback}`,
            among(name, () => outer.children.map((child) => child.name)),
          )
        );
      }
      if (to.fault) return to.fault;
      steps.push({ from, to, join: name === written ? undefined : join });
      at += written.length + 1;
      from = to;
    }
    const property = last === undefined ? undefined : from.properties.get(last);
    if (last !== undefined && !property) {
      return (
        from.definition.faults?.get('properties') ??
        this.#report.warn(
          lenient ? 'compile.extract-prop' : 'component-property-unresolved',
          spanIn(text, at, at + last.length),
          `property ${quote(last)} is not declared on component ${quote(from.name)}${fallback}`,
          among(last, () => from.properties.keys()),
        )
      );
    }
    if (property?.fault) return property.fault;
    const read = readThrough(steps, property ? refined(property.extractor!, refinement) : { kind: 'exists' });
    const message = `this path makes more than ${LIMITS.selectorCombinations} selector combinations`;
    return read ?? this.#report.warn('limit.exceeded', text, message);
  }

  #pattern(at: Text, written: string): Refinement | Fault {
    const refinement = translatePattern(written);
    const problem = patternProblem(refinement.pattern, refinement.flags);
    return problem ? this.#invalid(at, `the pattern cannot be used: ${problem}`) : refinement;
  }

  #transform(text: Text): Refinement | Fault | undefined {
    if (text.value.startsWith('match:')) {
      const refinement = this.#pattern(text, text.value.slice('match:'.length));
      return isFault(refinement) ? refinement : { ...refinement, keep: true };
    }
    const transform = TRANSFORMS.find((name) => name === text.value);
    if (transform) return { transform };
    const message = `unknown transform ${quote(text.value)}; the value is left as it is`;
    this.#report.warn(
      'extract-transform-unknown',
      spanIn(text),
      message,
      among(text.value, () => TRANSFORMS),
    );
    return undefined;
  }
}

/** Gives each property its extractor or its fault. `components` is in flattened order. */
export function compileProperties(components: Component[], report: Report): void {
  // A path leads only downwards, so going backwards finds each target compiled.
  for (const component of components.toReversed()) {
    const compiler = new PropertyCompiler(component, report);
    for (const property of component.properties.values()) {
      const outcome = compiler.compile(property);
      if (isFault(outcome)) property.fault = outcome;
      else property.extractor = outcome;
    }
  }
}
