import { parseKey } from '../../ir/keys';
import { routeProblem } from '../../ir/route';
import { stepParams } from '../../ir/steps';
import { placeholders, queryParams } from '../../ir/template';
import type { Extractor, Field, IR, Query, Step, Tool } from '../../ir/types';
import { selectorProblem } from '../css';
import { quote, type Advice } from '../diagnostics/report';
import { urlProblem } from '../layer/steps';
import { toolNameProblem } from '../layer/tool';
import { patternProblem } from '../pattern';
import type { JsonPath } from './json';
import { fieldProblem, paramProblem, returnProblem, stepProblem } from './shapes';

export interface Problem {
  path: JsonPath;
  message: string;
  advice?: Advice;
}

const EXTRACTOR_NEEDS: Partial<Record<Extractor['kind'], keyof Extractor>> = {
  attr: 'attr',
  state: 'state',
  nested: 'each',
  cell: 'column',
};

/** Finds what the schema cannot: anything in a well-formed IR that the engine could not run safely. */
class IrChecker {
  readonly problems: Problem[] = [];
  /** An IR repeats its selectors and patterns many times, and each is judged once. */
  readonly #seen = new Set<string>();

  ir({ tools, privacy = [], ignoreRequests = [] }: IR): void {
    ignoreRequests.forEach((route, i) => this.#route(route, ['ignoreRequests', i]));
    const names = new Set<string>();
    tools.forEach((tool, i) => {
      const duplicate = names.has(tool.name) && `duplicate tool name ${quote(tool.name)}`;
      this.#add(['tools', i, 'name'], duplicate || toolNameProblem(tool.name));
      names.add(tool.name);
      this.#tool(tool, ['tools', i]);
    });
    privacy.forEach(({ locators, route }, i) => {
      locators.forEach((locator, j) => this.#selector(locator, false, ['privacy', i, 'locators', j]));
      this.#route(route, ['privacy', i, 'route']);
    });
  }

  #add(path: JsonPath, message: string | false | undefined): void {
    if (message) this.problems.push({ path, message });
  }

  #isNew(key: string): boolean {
    return !this.#seen.has(key) && Boolean(this.#seen.add(key));
  }

  #tool(tool: Tool, path: JsonPath): void {
    const { inputSchema, ensureView, guard, steps, onFail = [], returns, failOn, secrets, paths } = tool;
    const declared = (names: string[] = [], ...at: JsonPath): void => {
      const unknown = names.find((name) => !Object.hasOwn(inputSchema.properties, name));
      this.#add(at, unknown !== undefined && `unknown param ${quote(unknown)}`);
    };
    const query = (part: { query?: Query } | undefined, ...at: JsonPath): void => {
      this.#query(part?.query, [...at, 'query']);
      declared(queryParams(part?.query), ...at, 'query');
    };
    const field = (part: Field, depth: number, ...at: JsonPath): void => {
      query(part, ...at);
      query(part.more, ...at, 'more');
      this.#extractor(part.extractor, [...at, 'extractor']);
      for (const [name, inner] of Object.entries(part.fields ?? {})) {
        const place = [...at, 'fields', name];
        this.#add(place, fieldProblem(inner, part.query ? depth + 1 : depth));
        field(inner, part.query ? depth + 1 : depth, ...place);
      }
    };
    for (const [name, param] of Object.entries(inputSchema.properties))
      this.#add([...path, 'inputSchema', 'properties', name], paramProblem(param));
    declared(inputSchema.required, ...path, 'inputSchema', 'required');
    declared(secrets, ...path, 'secrets');
    declared(paths, ...path, 'paths');
    this.#route(ensureView?.route, [...path, 'ensureView', 'route']);
    for (const [key, list] of Object.entries({ steps, onFail })) {
      list.forEach((step, i) => {
        this.#step(step, [...path, key, i]);
        this.#add([...path, key, i], stepProblem(list, i, inputSchema.properties));
        declared([...stepParams(step), ...placeholders(step.when)], ...path, key, i);
      });
    }
    query(guard, ...path, 'guard');
    if (failOn) field(failOn, 0, ...path, 'failOn');
    if (!returns) return;
    field(returns, 0, ...path, 'returns');
    this.#add([...path, 'returns'], returnProblem(returns));
  }

  #step(step: Step, path: JsonPath): void {
    const { query, route, url, key } = step;
    this.#add([...path, 'key'], key && !parseKey(key, false) && `${quote(key)} is not a key`);
    this.#add([...path, 'url'], url && urlProblem(url));
    this.#route(route, [...path, 'route']);
    this.#query(query, [...path, 'query']);
    for (const part of ['to', 'if', 'more'] as const)
      this.#query(step[part]?.query, [...path, part, 'query']);
  }

  #route(route: string | undefined, path: JsonPath): void {
    const problem = route && this.#isNew(`route ${route}`) && routeProblem(route);
    this.#add(path, problem && `the route ${quote(route)} can never match: ${problem}`);
  }

  #query(query: Query | undefined, path: JsonPath): void {
    query?.parts.forEach(({ locators, preds }, i) => {
      locators.forEach((locator, j) => this.#selector(locator, false, [...path, 'parts', i, 'locators', j]));
      preds?.forEach(({ extractor }, j) =>
        this.#extractor(extractor, [...path, 'parts', i, 'preds', j, 'extractor']),
      );
    });
  }

  #selector(selector: string, relative: boolean, path: JsonPath): void {
    const problem = this.#isNew(`${relative} ${selector}`) && selectorProblem(selector, relative);
    this.#add(path, problem && `invalid CSS selector ${quote(selector)}: ${problem}`);
  }

  #extractor(extractor: Extractor | undefined, path: JsonPath): void {
    if (!extractor) return;
    const { kind, within, each, refine } = extractor;
    const needed = EXTRACTOR_NEEDS[kind];
    this.#add(path, needed && !extractor[needed] && `an extractor of kind ${kind} needs "${needed}"`);
    this.#add(path, kind === 'nested' && !within && 'an extractor of kind nested needs "within"');
    if (within) this.#selector(within, true, [...path, 'within']);
    this.#extractor(each, [...path, 'each']);
    refine?.forEach((refinement, i) => {
      if (!('pattern' in refinement) || !this.#isNew(`pattern ${refinement.flags} ${refinement.pattern}`))
        return;
      const problem = patternProblem(refinement.pattern, refinement.flags);
      this.#add([...path, 'refine', i, 'pattern'], problem && `the pattern cannot be used: ${problem}`);
    });
  }
}

export function checkIr(ir: IR): Problem[] {
  const checker = new IrChecker();
  checker.ir(ir);
  return checker.problems;
}
