import type { Component } from './model';

/** Some components in flattened order, indexed for the two ways that a query names one. */
export class Scope {
  readonly #components: Component[];
  readonly #byName = new Map<string, Component[]>();
  #byAncestor?: Map<string, Component>;

  constructor(components: Component[]) {
    this.#components = components;
    for (const component of components) {
      const same = this.#byName.get(component.name);
      if (same) same.push(component);
      else if (component.name) this.#byName.set(component.name, [component]);
    }
  }

  get names(): string[] {
    return [...this.#byName.keys()];
  }

  named(name: string): Component[] {
    return this.#byName.get(name) ?? [];
  }

  /** The shallowest, then the first, whose ancestors' names start with the chain of `outer`. */
  inside(outer: Component, name: string): Component | undefined {
    this.#byAncestor ??= this.#indexByAncestor();
    return this.#byAncestor.get(`${outer.chain.join('\0')}\0${name}`);
  }

  #indexByAncestor(): Map<string, Component> {
    const index = new Map<string, Component>();
    for (const component of this.#components) {
      let prefix = '';
      for (const ancestor of component.parent?.chain ?? []) {
        prefix += `${ancestor}\0`;
        const best = index.get(prefix + component.name);
        if (!best || component.chain.length < best.chain.length)
          index.set(prefix + component.name, component);
      }
    }
    return index;
  }
}
