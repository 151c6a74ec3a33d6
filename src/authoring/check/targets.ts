/** What the page check asks of the page for one tool, and what it knows of each query beforehand. */
import type { ComponentEntry, Position, QuerySite, SourceIndex } from '../../compiler/types';
import type { Reading } from './probes';
import { isSamePath, readsOf } from '../../ir/reads';
import { allSteps, opName } from '../../ir/steps';
import type { Extractor, More, Query, Step, Tool } from '../../ir/types';

export interface CheckedQuery {
  tool: string;
  /** What the tool does with the matches. `optional` is for a query that is expected to miss at times. */
  use: 'action' | 'wait' | 'optional' | 'value' | 'list';
  /** "step 2, click". */
  place: string;
  /** For a step, its position in `allSteps`. */
  step?: number;
  reading: Reading;
  earlier: Step[];
  /** How many of the earlier steps it takes to get to this page, if the tool comes from another. */
  arrival?: number;
  /** These two are absent for a layer that was loaded as IR. */
  position?: Position;
  components?: ComponentEntry[];
}

const describe = ({ parts }: Query): string => parts.map(({ locators }) => locators.join(', ')).join(' › ');

interface Whereabouts {
  step?: number;
  path?: string[];
  /** The query as it is written, if the IR has it. */
  text?: string;
  fields?: Record<string, Extractor>;
}

function placeOf(role: QuerySite['role'], steps: Step[], { step, path = [] }: Whereabouts): string {
  if (step === undefined) return [role, ...path].join(' › ');
  return `step ${step + 1}, ${opName(steps[step]!.op)}${role === 'step' ? '' : ` › ${role}`}`;
}

function useOf({ op, state, more, if: condition }: Step, isTidying: boolean): CheckedQuery['use'] {
  if (state === 'gone' || more || condition || isTidying) return 'optional';
  // A file input is usually hidden.
  return op === 'waitFor' || op === 'upload' ? 'wait' : 'action';
}

/** A list of one page has no control for the next. */
const useOfMore = (more?: More): CheckedQuery['use'] => (more?.kind === 'scroll' ? 'wait' : 'optional');

/** `sites` are those of this tool. */
export function targetsOf(tool: Tool, sites: QuerySite[] = []): CheckedQuery[] {
  const targets: CheckedQuery[] = [];
  const steps = allSteps(tool);
  function add(
    role: QuerySite['role'],
    use: CheckedQuery['use'],
    query?: Query,
    where: Whereabouts = {},
  ): void {
    if (!query) return;
    const { step, path, text, fields = {} } = where;
    const site = sites.find((one) => one.role === role && one.step === step && isSamePath(one.path, path));
    targets.push({
      tool: tool.name,
      use,
      place: placeOf(role, steps, where),
      step,
      reading: { query, fields, every: use === 'list', text: site?.text ?? text ?? describe(query) },
      earlier: role === 'guard' ? [] : tool.steps.slice(0, step),
      position: site?.position,
      components: site?.components,
    });
  }

  add('guard', 'optional', tool.guard?.query);
  steps.forEach((one, step) => {
    const use = useOf(one, step >= tool.steps.length);
    add('if', 'optional', one.if?.query, { step });
    add('step', use, one.query, { step, text: one.target });
    add('to', use, one.to?.query, { step, text: one.to?.target });
    add('more', useOfMore(one.more), one.more?.query, { step, text: one.more?.target });
  });
  add('fail_on', 'optional', tool.failOn?.query);
  for (const { path, query, extractor, fields, isList, isNested, more } of readsOf(tool.returns)) {
    // What is looked for in each row has many matches in the page.
    const use = isList || isNested ? 'list' : 'value';
    add('returns', use, query, { path, fields: extractor ? { value: extractor } : fields });
    add('paging', useOfMore(more), more?.query, { path, text: more?.target });
  }
  return targets;
}

/** Finds components by their place in the corpus's tree. */
export class Family {
  readonly #byPath: Map<string, ComponentEntry>;
  readonly #byParent = new Map<string, ComponentEntry[]>();

  constructor(components: SourceIndex['components']) {
    this.#byPath = new Map(components.map((one) => [pathKey(one, [...one.ancestors, one.name]), one]));
    // Node 20 has no `Map.groupBy`.
    for (const one of components) {
      const parent = pathKey(one, one.ancestors);
      if (!this.#byParent.get(parent)?.push(one)) this.#byParent.set(parent, [one]);
    }
  }

  /** Its ancestors, outermost first, and then itself. */
  lineage(component: ComponentEntry): ComponentEntry[] {
    const paths = component.ancestors.map((_, i) => component.ancestors.slice(0, i + 1));
    return [...paths.flatMap((path) => this.#byPath.get(pathKey(component, path)) ?? []), component];
  }

  /** The child that a property of `owner` is read from. */
  readFrom(owner: ComponentEntry, { within }: Extractor): ComponentEntry | undefined {
    const start = within?.split(',')[0];
    const children = this.#byParent.get(pathKey(owner, [...owner.ancestors, owner.name]));
    const own = (child: ComponentEntry): string => child.locators[0]!.slice(owner.locators[0]!.length + 1);
    return children?.find((child) => child.locators.length && `${start} `.startsWith(`${own(child)} `));
  }
}

const pathKey = ({ view }: ComponentEntry, names: string[]): string => JSON.stringify([view, ...names]);
