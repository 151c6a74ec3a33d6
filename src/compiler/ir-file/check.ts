import { parseKey } from '../../ir/keys';
import { routeProblem } from '../../ir/route';
import { stepParams } from '../../ir/steps';
import { placeholders, queryParams } from '../../ir/template';
import type { Extractor, IR, Query, Step, Tool } from '../../ir/types';
import { selectorProblem } from '../css';
import { quote, type Advice } from '../diagnostics/report';
import { urlProblem } from '../layer/steps';
import { toolNameProblem } from '../layer/tool';
import { patternProblem } from '../pattern';
import type { JsonPath } from './json';

export interface Problem {
  path: JsonPath;
  message: string;
  advice?: Advice;
}

const EXTRACTOR_NEEDS: Partial<Record<Extractor['kind'], keyof Extractor>> = {
  attr: 'attr',
  state: 'state',
  nested: 'each',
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

  #tool({ inputSchema, ensureView, guard, steps, returns, failOn, secrets }: Tool, path: JsonPath): void {
    const declared = (names: string[] = [], ...at: JsonPath): void => {
      const unknown = names.find((name) => !Object.hasOwn(inputSchema.properties, name));
      this.#add([...path, ...at], unknown !== undefined && `unknown param ${quote(unknown)}`);
    };
    declared(inputSchema.required, 'inputSchema', 'required');
    declared(secrets, 'secrets');
    this.#route(ensureView?.route, [...path, 'ensureView', 'route']);
    steps.forEach((step, i) => {
      this.#step(step, [...path, 'steps', i]);
      declared([...stepParams(step), ...placeholders(step.when)], 'steps', i);
    });
    for (const [key, part] of Object.entries({ guard, returns, failOn })) {
      this.#query(part?.query, [...path, key, 'query']);
      declared(queryParams(part?.query), key, 'query');
    }
    this.#extractor(failOn?.extractor, [...path, 'failOn', 'extractor']);
    this.#extractor(returns?.extractor, [...path, 'returns', 'extractor']);
    for (const [name, { extractor }] of Object.entries(returns?.fields ?? {})) {
      this.#extractor(extractor, [...path, 'returns', 'fields', name, 'extractor']);
    }
    this.#add(
      [...path, 'returns'],
      returns?.kind === 'list' && !returns.query && 'a list return needs a query',
    );
    this.#add(
      [...path, 'returns'],
      returns?.kind === 'value' &&
        returns.query &&
        !returns.extractor &&
        'a value return with a query needs an extractor',
    );
  }

  #step(step: Step, path: JsonPath): void {
    const { op, query, route, url, key } = step;
    if (op === 'waitFor') this.#add(path, !query && !route && 'a waitFor step needs a query or a route');
    this.#add([...path, 'key'], key && !parseKey(key, false) && `${quote(key)} is not a key`);
    this.#add([...path, 'url'], url && urlProblem(url));
    this.#route(route, [...path, 'route']);
    this.#query(query, [...path, 'query']);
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
