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

export type Reading =
  'text' | 'raw_text' | 'inner_text' | 'cell' | 'checked' | 'value' | 'href' | 'title' | 'value_attribute';

/** A property that is read from a component or from one child of it. Without `reading`, the corpus has it. */
export interface FieldDraft {
  name: string;
  /** The corpus's name for it, if that is another. */
  property?: string;
  reading?: Reading;
  /** For a `cell`. */
  column?: string;
  child?: ComponentDraft;
  /** It is not one of the table's columns, so a list has it only if the user asks. */
  isExtra?: boolean;
}

/** Where testing a tool against the page gave something other than what a person sees. */
export interface Difference {
  text: string;
  /** The position of the list's field that it is about. */
  field?: number;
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
  isRadio?: boolean;
  /** For a row: the field has the name of a header. */
  isColumn?: boolean;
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
  tooltip?: string;
  /** From testing the query against the page, as the action began. */
  differences?: Difference[];
}

/** What a person put into a control. */
export interface Entry {
  /** Proposed for the param. */
  name: string;
  type: 'string' | 'number' | 'boolean' | 'date' | 'file';
  /** Absent for a secret. */
  value?: string;
  options?: string[];
  /** Set where several can be chosen at once. */
  chosen?: string[];
  /** The form accepts nothing else, as with "I agree". */
  forced?: boolean;
  isPassword?: boolean;
}

/** What a click in a select's list or in a calendar amounts to. */
export interface Choice {
  target: RecordedTarget;
  entry: Entry;
  /** The action that opened the widget. */
  since?: string;
}

export interface Click {
  op: 'click';
  target: RecordedTarget;
  /** What was hit, unless that was a control: a text field, or nothing that looks clickable. */
  on?: 'field' | 'nothing';
  count?: number;
  button?: 'right';
  keys?: string[];
  choice?: Choice;
}

export type Gesture = {
  /** How a native dialog that it opened was answered. */
  dialog?: Step['dialog'];
  /** It takes the place of the actions from this one on, as a double click does of its first click. */
  since?: string;
} & (
  | Click
  | { op: 'fill' | 'choose' | 'upload'; target: RecordedTarget; entry: Entry }
  | { op: 'hover'; target: RecordedTarget }
  | { op: 'drag'; target: RecordedTarget; to: RecordedTarget }
  | { op: 'keypress'; key: string }
  /** Something that no step can replay. */
  | { op: 'unsupported'; what: string }
);

/** Something that looks like a refusal, or that is an alert. */
export interface Alarm {
  /** The selector of what marks it as a problem. Absent for an alert that has no such mark. */
  sign?: string;
  isAlert: boolean;
  /** What a problem says. */
  text: string;
}

/** A sign that an action has done its work. */
export interface Feedback extends TargetPart {
  kind: 'success' | 'echo' | 'removed' | 'message' | 'appeared' | 'closed' | 'busy';
  /** What a message said. */
  quote?: string;
}

/** What the page did between one action and the next. */
export interface Aftermath extends Place {
  /** The page changed or navigated at once. */
  reacted: boolean;
  /** The page navigated, as opposed to the person using the browser's own buttons. */
  navigated: boolean;
  /** What was acted on is still there. */
  stayed: boolean;
  feedback: Feedback[];
  alarms?: Alarm[];
  asksPassword?: boolean;
  /** Tells one document from the next. */
  document?: string;
  /** What was shown before the page was replaced. */
  passed?: Pick<Aftermath, 'feedback' | 'alarms'>;
}

/** A tab or pop-up that the recorded tab opened. */
export interface OpenedTab {
  id: number;
  openedAt: number;
}

export type RecordedAction = Gesture &
  Place & {
    id: string;
    /** By the clock of `openedAt`. Messages do not come in an order that tells which action opened a tab. */
    at: number;
    /** What the page's problems said as it began. */
    standing?: string[];
    /** Absent in the recorded tab itself. */
    tab?: OpenedTab;
    /** The page answered it by closing that tab. */
    closesTab?: boolean;
    /** It made the browser save a file. */
    downloads?: boolean;
    aftermath?: Aftermath;
  };

export interface PickedList {
  component: ComponentDraft;
  choices: SelectorChoice[];
  fields: FieldDraft[];
  count: number;
  /** The first rows, a value for each field. */
  preview: string[][];
  differences: Difference[];
  /** The control that brings the next rows. */
  pager?: TargetPart;
  /** The picked element as a child of the row, if it is a control. */
  control?: ComponentDraft;
}

/** Where something was seen. */
export interface Place {
  url: string;
  /** Pages that it links to, which its route would take for its own: `/items/new` from `/items/7`. */
  lookalikes?: string[];
}

export interface Picked extends Place {
  component: ComponentDraft;
  choices: SelectorChoice[];
  /** What reading the element gives, and how. */
  field: FieldDraft;
  value: string;
  differences: Difference[];
  /** The element as the page's way to say no. */
  refusal: TargetPart;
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
