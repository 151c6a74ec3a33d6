/** What the page check asks of the page for one tool, and what it knows of each query beforehand. */
import type { ComponentEntry, Position, QuerySite, SourceIndex } from '../../../compiler/types';
import type { Reading } from '../../../extension/inspector/commands';
import { readsOf } from '../../../ir/reads';
import { opName } from '../../../ir/steps';
import type { Extractor, Query, Step, Tool } from '../../../ir/types';

export interface CheckedQuery {
  tool: string;
  /** What the tool does with the matches. `optional` is for a query that is expected to miss at times. */
  use: 'action' | 'wait' | 'optional' | 'value' | 'list';
  /** "step 2, click". */
  place: string;
  /** For a step, its position in the tool's `steps`. */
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

/** `sites` are those of this tool. */
export function targetsOf(tool: Tool, sites: QuerySite[] = []): CheckedQuery[] {
  const targets: CheckedQuery[] = [];
  function add(
    role: QuerySite['role'],
    use: CheckedQuery['use'],
    query: Query | undefined,
    { step, fields = {} }: { step?: number; fields?: Record<string, Extractor> } = {},
  ): void {
    if (!query) return;
    const site = sites.find((one) => one.role === role && one.step === step);
    const own = step === undefined ? undefined : tool.steps[step];
    targets.push({
      tool: tool.name,
      use,
      place: own ? `step ${step! + 1}, ${opName(own.op)}` : role,
      step,
      reading: { query, fields, every: use === 'list', text: site?.text ?? own?.target ?? describe(query) },
      earlier: role === 'guard' ? [] : tool.steps.slice(0, step),
      position: site?.position,
      components: site?.components,
    });
  }

  add('guard', 'optional', tool.guard?.query);
  tool.steps.forEach(({ op, query, state }, step) =>
    add('step', op !== 'waitFor' ? 'action' : state === 'gone' ? 'optional' : 'wait', query, { step }),
  );
  add('fail_on', 'optional', tool.failOn?.query);
  for (const { query, extractor, fields, isList } of readsOf(tool.returns)) {
    add('returns', isList ? 'list' : 'value', query, { fields: extractor ? { value: extractor } : fields });
  }
  return targets;
}

/** Finds components by their place in the corpus's tree. */
export class Family {
  readonly #byPath: Map<string, ComponentEntry>;
  readonly #byParent: Map<string, ComponentEntry[]>;

  constructor(components: SourceIndex['components']) {
    this.#byPath = new Map(components.map((one) => [pathKey(one, [...one.ancestors, one.name]), one]));
    this.#byParent = Map.groupBy(components, (one) => pathKey(one, one.ancestors));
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
