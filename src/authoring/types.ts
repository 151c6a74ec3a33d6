/** What the page tells the panel about elements and actions. Plain data, so that it fits in a message. */
import type { Extractor, IR, Step } from '../ir/types';

/** Names one component of the corpus. */
export interface ComponentRef {
  name: string;
  ancestors: string[];
  /** Absent for a global. */
  view?: string;
}

export interface KnownComponent extends ComponentRef {
  locators: string[];
  properties: { name: string; extractor: Extractor }[];
}

/** What the page needs of a layer to reuse its components and to honour its privacy. */
export interface KnownCorpus extends Pick<IR, 'views' | 'privacy'> {
  components: KnownComponent[];
}

export interface SelectorChoice {
  selector: string;
  matches: number;
  /** What it relies on, for a person: "test id", "class". */
  basis: string;
  unstable?: boolean;
}

/** A component to add, or with `known`, one that the corpus has. A child's selector is relative. */
export interface ComponentDraft {
  name: string;
  selector: string;
  unstable?: boolean;
  known?: ComponentRef;
}

export type Reading = 'text' | 'raw_text' | 'checked' | 'value' | 'href' | 'value_attribute';

/** A property that is read from a component or from one child of it. Without `reading`, the corpus has it. */
export interface FieldDraft {
  name: string;
  reading?: Reading;
  child?: ComponentDraft;
}

/** What tells one match of a component from the others. */
export interface Key {
  /** A `command` is an item of a plain menu, and a `label` just names one control among others. */
  kind: 'row' | 'choice' | 'command' | 'label';
  field: FieldDraft;
  value: string;
  /** The property only contains the value. */
  partial?: boolean;
  /** For a choice: all that are on offer, and the label of their group. */
  options?: string[];
  group?: string;
}

export interface TargetPart {
  component: ComponentDraft;
  key?: Key;
  /** For a row with nothing to know it by. */
  index?: number;
}

export interface RecordedTarget {
  /** Outermost first; each is a child of the one before. */
  parts: TargetPart[];
  /** What a person would call the element. */
  label: string;
}

/** What a person put into a control. */
export interface Entry {
  /** Proposed for the param. */
  name: string;
  type: 'string' | 'number' | 'boolean';
  /** Absent for a secret. */
  value?: string;
  options?: string[];
  /** The form accepts nothing else, as with "I agree". */
  forced?: boolean;
}

export type Gesture = {
  /** How a native dialog that it opened was answered. */
  dialog?: Step['dialog'];
} &
  /** `on` is what was hit, unless that was a control: a text field, or nothing that looks clickable. */
  (
    | { op: 'click'; target: RecordedTarget; on?: 'field' | 'nothing' }
    | { op: 'fill'; target: RecordedTarget; entry: Entry }
    | { op: 'keypress'; key: string }
    /** Something that no step can replay. */
    | { op: 'unsupported'; what: string }
  );

/** A sign that an action has done its work. */
export interface Feedback extends TargetPart {
  kind: 'echo' | 'removed' | 'message' | 'appeared' | 'closed' | 'busy';
  /** What a message said. */
  quote?: string;
}

/** What the page did between one action and the next. */
export interface Aftermath {
  url: string;
  /** The page changed or navigated at once. */
  reacted: boolean;
  /** The page navigated, as opposed to the person using the browser's own buttons. */
  navigated: boolean;
  /** What was acted on is still there. */
  stayed: boolean;
  feedback: Feedback[];
}

export type RecordedAction = Gesture & { id: string; url: string; aftermath?: Aftermath };

export interface PickedList {
  component: ComponentDraft;
  choices: SelectorChoice[];
  fields: FieldDraft[];
  count: number;
  /** The first rows, a value for each field. */
  preview: string[][];
  /** The picked element as a child of the row, if it is a control. */
  control?: ComponentDraft;
}

export interface Picked {
  url: string;
  component: ComponentDraft;
  choices: SelectorChoice[];
  /** What reading the element gives, and how. */
  field: FieldDraft;
  value: string;
  /** Set if the element is in a repeated row. */
  list?: PickedList;
}

/** A component whose selector is to be replaced. */
export interface RepairRequest {
  /** Where its selector starts from; empty at the top level. */
  parentLocators: string[];
  /** The relative selectors of its children. */
  childSelectors: string[];
  /** Tools tell its matches apart, or list them. */
  repeated: boolean;
}
