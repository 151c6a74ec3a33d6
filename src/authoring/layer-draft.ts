/** A layer with things being added to it. It reuses what is there, and finds free names and places for the rest. */
import { parseQuery } from '../compiler/query';
import type { Compilation, ComponentEntry, Position, SourceFiles, SourceIndex } from '../compiler/types';
import { RESULT_TOOL } from '../ir/vocabulary';
import type { Addition } from './additions';
import { extractOf } from './readings';
import type { ComponentDraft, ComponentRef, FieldDraft, Place } from './types';
import { routeFor, viewAt, viewNameFor } from './views';
import { freeName, snakeCase } from './words';

type Yaml = Record<string, unknown>;

/** Something with lists in it: either in the files already, or among the additions. */
interface Owner {
  place: { position: Position } | { yaml: Yaml };
}

export interface DraftView extends Owner {
  name: string;
  route: string;
}

export interface Component extends Owner, ComponentRef {
  locators: string[];
  /** By name, how each is read. */
  properties: Map<string, string>;
}

export interface ToolYaml {
  name: string;
  description: string;
  ensure_view: string;
  params?: Yaml[];
  steps?: Yaml[];
  fail_on?: Yaml;
  returns?: Yaml;
}

export const sameComponent = (one: ComponentRef, other: ComponentRef): boolean =>
  one.name === other.name && one.view === other.view && one.ancestors.join() === other.ancestors.join();

const folderOf = (file: string): string => file.slice(0, file.lastIndexOf('/'));

export class LayerDraft {
  readonly additions: Addition[] = [];
  readonly #index: SourceIndex;
  readonly #views: DraftView[];
  readonly #components: Component[];
  readonly #names: Set<string>;
  readonly #toolNames: Set<string>;
  readonly #journeyNames: Set<string>;

  constructor(
    private readonly files: SourceFiles,
    private readonly compilation: Compilation,
  ) {
    const index = (this.#index = compilation.index());
    this.#views = index.views.map(({ name, route, position }) => ({ name, route, place: { position } }));
    this.#components = index.components.map((entry: ComponentEntry) => ({
      ...entry,
      place: { position: entry.position },
      properties: new Map(entry.properties.map(({ name }) => [name, ''])),
    }));
    this.#names = new Set([...index.components, ...index.views].map(({ name }) => name));
    this.#toolNames = new Set(index.tools.map(({ name }) => name));
    this.#journeyNames = new Set(compilation.info.journeys.map(({ name }) => name));
  }

  #add({ place }: Owner, key: Addition['key'], item: Yaml): void {
    if ('position' in place) this.additions.push({ to: place.position, key, item });
    else ((place.yaml[key] ??= []) as Yaml[]).push(item);
  }

  /** A name that nothing has anywhere, since a second use could change what an existing query means. */
  #claim(name: string, prefix = ''): string {
    const wanted = this.#names.has(name) && !name.startsWith(prefix) ? prefix + name : name;
    const free = freeName(wanted, (one) => this.#names.has(one));
    this.#names.add(free);
    return free;
  }

  findView(url: string): DraftView | undefined {
    return viewAt(this.#views, url);
  }

  /** `values` are the arguments that may have led to this address. */
  view({ url, lookalikes = [] }: Place, values: string[] = []): DraftView {
    const view = this.findView(url) ?? this.#addView(url, routeFor(url, values));
    // With views of their own, those pages are not offered this one's tools.
    for (const link of lookalikes) if (this.findView(link) === view) this.#addView(link, routeFor(link));
    return view;
  }

  #addView(url: string, route: string): DraftView {
    const name = this.#claim(viewNameFor(route));
    const yaml = { name, route, url };
    const neighbour = this.#index.views.at(-1)?.position.file;
    const stem = `${neighbour ? folderOf(neighbour) : `${this.compilation.info.corpusFolder}/views`}/${snakeCase(name).replaceAll('_', '-')}`;
    const file = freeName(stem, (one) => `${one}.yaml` in this.files || /\/(config|survey)$/.test(one), '-');
    this.additions.push({ to: `${file}.yaml`, key: 'views', item: yaml });
    this.#views.push({ name, route, place: { yaml } });
    return this.#views.at(-1)!;
  }

  component(view: DraftView, draft: ComponentDraft, parent?: Component): Component {
    const { known, selector, unstable } = draft;
    const locators = parent ? parent.locators.map((above) => `${above} ${selector}`) : [selector];
    const ancestors = parent ? [...parent.ancestors, parent.name] : [];
    const isSame = (one: Component): boolean =>
      (parent ? one.view === parent.view : [undefined, view.name].includes(one.view)) &&
      one.ancestors.join() === ancestors.join() &&
      one.locators.join() === locators.join() &&
      isQueryName(one.name);
    const found = this.#components.find(known ? (one) => sameComponent(one, known) : isSame);
    if (found) return found;
    if (known) throw new Error(`The component ${known.name} is no longer in the corpus.`);
    const suffix = parent ? 'Body' : /\b(tr|row)\b/.test(selector) ? 'Row' : 'Element';
    const owner = (parent ?? view).name.replace(/\W/g, '');
    const name = this.#claim(draft.name === owner ? owner + suffix : draft.name, owner);
    const yaml = { name, selector, ...(unstable && { stability: 'unstable' }) };
    this.#add(parent ?? view, parent ? 'children' : 'components', yaml);
    const scope = parent ? parent.view : view.name;
    this.#components.push({ name, ancestors, view: scope, locators, properties: new Map(), place: { yaml } });
    return this.#components.at(-1)!;
  }

  /** Returns the property's name. */
  property(view: DraftView, owner: Component, field: FieldDraft): string {
    const { name, reading, child } = field;
    if (!reading) return field.property ?? name;
    let extract = extractOf(field);
    if (child) {
      const part = this.component(view, child, owner);
      const own = this.property(view, part, { name: reading.endsWith('text') ? 'text' : reading, reading });
      const path = [...part.ancestors.slice(owner.ancestors.length + 1), part.name, own].join('.');
      extract = { from: 'component', path };
    }
    const how = JSON.stringify(extract);
    const [existing] = [...owner.properties].find(([, other]) => other === how) ?? [];
    if (existing) return existing;
    const free = freeName(
      /^[\w-]+$/.test(name) ? name : snakeCase(name) || 'column',
      (one) => owner.properties.has(one),
      '_',
    );
    owner.properties.set(free, how);
    this.#add(owner, 'properties', { name: free, extract });
    return free;
  }

  /** The names that lead a query to a component, from the part before it or from the top. */
  pathTo(component: Component, from?: Component): string[] {
    const isAlone = this.#components.every(
      (one) =>
        one === component ||
        one.name !== component.name ||
        ![undefined, component.view ?? one.view].includes(one.view),
    );
    return isAlone
      ? [component.name]
      : [...component.ancestors.slice(from ? from.ancestors.length + 1 : 0), component.name];
  }

  freeToolName(name: string): string {
    return freeName(name, (one) => one === RESULT_TOOL || this.#toolNames.has(one), '_');
  }

  #layerFiles(): string[] {
    return Object.keys(this.files).filter((file) => file.startsWith('.sightkick/'));
  }

  /** Beside the other tools of its view. */
  #toolFile(view?: string): string {
    const { tools } = this.#index;
    const neighbour = tools.findLast((tool) => tool.view === view) ?? tools.at(-1);
    return neighbour?.position.file ?? this.#layerFiles()[0]!;
  }

  addTool(tool: ToolYaml): void {
    this.#toolNames.add(tool.name);
    this.additions.push({ to: this.#toolFile(tool.ensure_view), key: 'tools', item: tool });
  }

  /** Returns the name that it got. */
  addJourney(wanted: string, description: string, steps: Yaml[]): string {
    const name = freeName(wanted, (one) => this.#journeyNames.has(one), '_');
    const to = this.#layerFiles().find((file) => /^journeys:/m.test(this.files[file]!)) ?? this.#toolFile();
    this.additions.push({ to, key: 'journeys', item: { name, description, steps } });
    return name;
  }
}

/** The corpus allows any name, but a query cannot spell them all. */
export const isQueryName = (name: string): boolean => parseQuery(name).query?.parts[0]!.name === name;
