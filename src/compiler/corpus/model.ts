import type { Extractor } from '../../ir/types';
import type { Fault } from '../diagnostics/report';
import type { ComponentDefinition, PropertyDefinition } from '../format/corpus';
import type { Text } from '../yaml/nodes';

/** A part of the corpus. Its `fault` is a warning until a tool uses the part. */
interface Fallible {
  fault?: Fault;
}

export interface Property extends Fallible {
  name: Text;
  definition: PropertyDefinition;
  extractor?: Extractor;
}

/** One place where a component stands, once `$ref`s are expanded. It inherits its parent's fault. */
export interface Component extends Fallible {
  name: string;
  definition: ComponentDefinition;
  parent?: Component;
  children: Component[];
  view?: View;
  /** The names from the outermost ancestor down to itself. */
  chain: string[];
  /** Its own alternatives. */
  selectors: string[];
  /** Those, composed with its ancestors'. */
  locators: string[];
  properties: Map<string, Property>;
}

export interface View extends Fallible {
  name: Text;
  route: string;
  url?: string;
  /** At every depth, parents first. */
  components: Component[];
}

export interface Signal extends Fallible {
  name: Text;
  component?: Component;
  view?: View;
}
