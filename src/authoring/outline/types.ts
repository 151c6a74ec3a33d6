/** One entry of a page's outline. Only `name`, `hint`, `value`, `options` and `href` come from the page. */
export interface OutlineNode {
  role: string;
  ref?: string;
  name?: string;
  /** For a control or a box with no name: what its markup calls it. */
  hint?: string;
  /** The corpus's name for it. */
  component?: string;
  states?: string[];
  value?: string;
  options?: string[];
  href?: string;
  /** How many options of a select, or rows of a list, are left out. */
  more?: number;
  children?: OutlineNode[];
}

export interface OutlineOptions {
  /** Shows only this element, with its rows unfolded, its texts longer, its boxes and the addresses of its links. */
  ref?: string;
  /** The whole page in full, but for its boxes. */
  all?: boolean;
}

/** Rows of one kind, of which only the first are shown. */
export interface Fold {
  list: Element;
  hidden: number;
}

/** What the walk finds. It is cheap, since most of a long page is then folded away. */
export interface Sketch {
  role: string;
  element: Element;
  children: Sketch[];
  /** For a text: the nodes that it is made of. */
  nodes?: Node[];
  /** Set on each row that a fold hides. */
  fold?: Fold;
}
