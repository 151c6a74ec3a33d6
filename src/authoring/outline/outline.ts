/** The page as an outline: what the walk found, less the folded rows, with names, states and refs. */
import { clip, matches, writtenIn } from '../../engine/dom';
import { MASK } from '../../ir/secrets';
import type { Lens } from '../page/lens';
import type { Captioner, Refs } from './refs';
import { CONTROLS, FIELDS, roleOf, statesOf } from './roles';
import { Sketcher } from './sketch';
import type { Fold, OutlineNode, OutlineOptions, Sketch } from './types';
import { captionOf, hintFor, textOf } from './wording';

const SHORT = { text: 60, options: 6, nodes: 1200 };
const LONG = { text: 2000, options: 500, nodes: 20_000 };

/** What keeps a page's secrets out of whatever is told of it. */
export interface Secrecy {
  fields: Set<Element>;
  mask(text: string): string;
}

export const captionerOf =
  (lens: Lens): Captioner =>
  (element) => {
    const role = roleOf(element) ?? (getComputedStyle(element).cursor === 'pointer' ? 'clickable' : '');
    return CONTROLS.has(role) ? `${role} ${captionOf(lens, element, role)}` : '';
  };

/** Of the components that match an element, the one with the fewest matches says most. */
function componentNames(lens: Lens): Map<Element, string> {
  const found = lens.known.map((component) => ({ name: component.name, all: lens.matchesOf(component) }));
  found.sort((a, b) => b.all.length - a.all.length);
  return new Map(found.flatMap(({ name, all }) => all.map((element) => [element, name] as const)));
}

class Outliner {
  readonly #names: Map<Element, string>;
  readonly #limits: typeof SHORT;
  readonly #captioner: Captioner;
  readonly #told = new Set<Element | Fold>();
  #count = 0;

  constructor(
    private readonly lens: Lens,
    private readonly refs: Refs,
    private readonly secrecy: Secrecy,
    private readonly options: OutlineOptions,
  ) {
    this.#names = componentNames(lens);
    this.#limits = options.ref || options.all ? LONG : SHORT;
    this.#captioner = captionerOf(lens);
  }

  outline(): OutlineNode[] {
    const { ref, all } = this.options;
    const root = ref ? this.refs.resolve(ref, this.#captioner) : document.documentElement;
    const nodes = this.#nodesOf(
      new Sketcher(this.lens, this.#names, Boolean(ref)).sketch(root),
      Boolean(ref || all),
    );
    const more = this.#count - this.#limits.nodes;
    return more > 0 ? [...nodes, { role: 'cut', more }] : nodes;
  }

  /** Masked first, or a secret that the cut goes through would be half shown. */
  #quote(text: string): string {
    return clip(this.secrecy.mask(text), this.#limits.text).toWellFormed();
  }

  #nodesOf(sketches: Sketch[], unfolds: boolean, row?: Element): OutlineNode[] {
    return sketches.flatMap((sketch): OutlineNode | OutlineNode[] => {
      const { fold } = sketch;
      if (fold && !unfolds) {
        if (this.#told.has(fold)) return [];
        this.#told.add(fold);
        return { role: 'more', more: fold.hidden, ref: this.refs.give(fold.list, this.#captioner, row) };
      }
      if (++this.#count > this.#limits.nodes) return [];
      const node = this.#nodeOf(sketch, unfolds, sketch.role === 'row' ? sketch.element : row);
      return node.role === 'text' && !node.name ? [] : unwrapped(node);
    });
  }

  #nodeOf(sketch: Sketch, unfolds: boolean, row?: Element): OutlineNode {
    const { role, element } = sketch;
    // A text that a link breaks in two is one element.
    const isNew = !this.#told.has(element) || role !== 'text';
    this.#told.add(element);
    const node: OutlineNode = {
      role,
      ...(isNew && {
        ref: this.refs.give(element, this.#captioner, row),
        component: this.#names.get(element),
      }),
      ...(role !== 'private' && this.#describe(sketch)),
    };
    const children = this.#nodesOf(sketch.children, unfolds && (role !== 'row' || !!this.options.all), row);
    return children.length ? { ...node, children } : node;
  }

  #describe({ role, element, nodes, children }: Sketch): Partial<OutlineNode> {
    const { lens } = this;
    if (role === 'text') return { name: this.#quote(textOf(lens, element, nodes)) };
    const isOpen = lens.privacyOf(element) === 'unmask';
    const isControl = CONTROLS.has(role);
    const saysItself = role === 'heading' || (isControl && !(role === 'clickable' && children.length));
    const label = (): string => (role === 'frame' && element.getAttribute('title')) || lens.nameOf(element);
    const name = this.#quote(
      saysItself ? captionOf(lens, element, role) : isOpen && role !== 'row' ? label() : '',
    );
    const isNameless =
      isOpen && !name && (role === 'group' ? !this.#names.has(element) : isControl && !children.length);
    const hint = isNameless && hintFor(element, isControl);
    const href = isOpen && this.#limits === LONG && role === 'link' && element.getAttribute('href');
    const control = (element as HTMLLabelElement).control ?? element;
    const isSecret = this.secrecy.fields.has(element);
    return {
      name,
      ...(hint && { hint: this.#quote(hint) }),
      ...(href && { href: this.#quote(href) }),
      states: isControl || role === 'row' ? statesOf(element.localName === 'label' ? control : element) : [],
      ...(FIELDS.has(role) && (isOpen && !isSecret ? this.#content(element) : withheld(element))),
    };
  }

  #content(field: Element): Partial<OutlineNode> {
    const { lens } = this;
    if (field.localName !== 'select') {
      const isTyped = matches(field, 'input,textarea') || (field as HTMLElement).isContentEditable;
      const value = isTyped ? lens.read(field, 'value') : (field.ariaValueNow ?? textOf(lens, field));
      return { value: this.#quote(value) };
    }
    const all = [...(field as HTMLSelectElement).options].filter((one) => !lens.isPrivate(one));
    const others = all.filter(({ selected, label }) => !selected && label.trim());
    const options = others.slice(0, this.#limits.options).map(({ label }) => this.#quote(label));
    const chosen = all.filter(({ selected }) => selected).map(({ label }) => label);
    return { value: this.#quote(chosen.join(', ')), options, more: others.length - options.length };
  }
}

/** An item that only wraps a link or a button of its name is that control. */
function unwrapped(node: OutlineNode): OutlineNode | OutlineNode[] {
  const [first, ...others] = node.children ?? [];
  const isWrapper =
    /^(menuitem|treeitem|tab)$/.test(node.role) && !node.component && first?.name === node.name;
  if (!isWrapper || others.some(({ children }) => children)) return node;
  return [
    { ...first!, states: [...new Set([first!, node].flatMap(({ states = [] }) => states))] },
    ...others,
  ];
}

/** It shows only whether the field holds something. */
const withheld = (field: Element): Partial<OutlineNode> => ({
  value: writtenIn(field) ? MASK : '',
});

export const outlineOf = (lens: Lens, refs: Refs, secrecy: Secrecy, options: OutlineOptions): OutlineNode[] =>
  new Outliner(lens, refs, secrecy, options).outline();
