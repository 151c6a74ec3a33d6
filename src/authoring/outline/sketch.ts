/** Walks what a page shows, and keeps its controls, its texts and the few boxes that give them a place. */
import { isElement, matches, member } from '../../engine/dom';
import type { Lens } from '../page/lens';
import { namesOf } from '../page/features';
import { isOutOfSight } from '../page/seen';
import { foldRows, type Branch } from './fold';
import { CONTROLS, FIELDS, MENUS, roleOf } from './roles';
import type { Sketch } from './types';

const SEPARATORS = /^[\s|·•,:;/\\()[\]»«›‹*.–—\u200b-]*$/;
/** What is in these is theirs to draw. */
const OPAQUE = /^(input|select|textarea|img|canvas|video|audio|progress)$/;
/** A box that is worth a line even with one thing in it. */
const TELLING = new Set(['dialog', 'alert', 'status', 'frame', 'row']);

interface Surroundings {
  isInMenu: boolean;
  isPointing: boolean;
  /** Text here is the name of a control, which gives it. */
  isCaption: boolean;
}

const isText = ({ role }: Sketch): boolean => role === 'text';
const holdsControl = ({ role, children }: Sketch): boolean =>
  CONTROLS.has(role) || children.some(holdsControl);
const controlsIn = (sketches: Sketch[]): Sketch[] =>
  sketches.flatMap((one) => (isText(one) || one.role === 'img' || one.role === 'heading' ? [] : one));

export class Sketcher {
  constructor(
    private readonly lens: Lens,
    /** These get an entry of their own, whatever they are. */
    private readonly named: ReadonlyMap<Element, unknown>,
    /** So does each box that its markup names, so that a whole article can be mapped. */
    private readonly showsBoxes: boolean,
  ) {}

  sketch(root: Element): Sketch[] {
    return this.#visit(root, { isInMenu: false, isPointing: false, isCaption: false });
  }

  #visit(element: Element, around: Surroundings): Sketch[] {
    const leaf = (role: string, children: Sketch[] = []): Sketch[] => [{ role, element, children }];
    const style = getComputedStyle(element);
    if (!member(element, 'checkVisibility').call(element) && style.display !== 'contents') {
      // A step gives files to the input, which is usually hidden behind a button.
      return matches(element, 'input[type=file]') ? leaf('file') : [];
    }
    const privacy = this.lens.privacyOf(element);
    const isVisible = style.visibility === 'visible';
    if (privacy === 'block') return isVisible ? leaf('private') : [];

    const isUnseen = style.position === 'absolute' && isOutOfSight(element);
    if (isUnseen && !matches(element, '[type=file]') && element.ariaHidden === 'true') return [];

    const control = element.localName === 'label' ? (element as HTMLLabelElement).control : null;
    const isStandIn =
      control && matches(control, '[type=checkbox],[type=radio]') && !control.checkVisibility();
    const role = isVisible ? roleOf(isStandIn ? control : element) : undefined;
    const isControl = CONTROLS.has(role!);
    if (
      OPAQUE.test(member(element, 'localName')) ||
      (role === 'textbox' && (element as HTMLElement).isContentEditable)
    )
      return role && (role !== 'img' || element.getAttribute('alt')?.trim()) ? leaf(role) : [];

    const isPointing = style.cursor === 'pointer';
    const within = {
      isInMenu: around.isInMenu || MENUS.has(role!),
      isPointing: isPointing || isControl,
      isCaption: around.isCaption || isUnseen || Boolean(control?.checkVisibility()),
    };
    const children = this.#inside(element, within, isVisible && !within.isCaption, privacy === 'mask');

    // A menu's spacer is an item too.
    if (role === 'menuitem' && !children.length && !isPointing && !this.lens.nameOf(element)) return [];
    if (isControl)
      return leaf(role!, FIELDS.has(role!) || children.some(holdsControl) ? controlsIn(children) : []);
    // The cursor is inherited, so its outermost wearer is the control.
    const isClickable = (isPointing && !around.isPointing) || element.hasAttribute('onclick');
    if (isClickable && isVisible && !control && (role ?? 'img') === 'img' && !children.some(holdsControl))
      return children.length > 2 ? leaf('clickable', children) : leaf('clickable');
    if (role === 'img') return element.ariaLabel ? leaf(role) : children;
    if (role === 'progressbar' || (role === 'frame' && !children.length)) return leaf(role);
    if (!children.length) return [];
    if (role === 'heading' && children.every(isText)) return leaf(role);
    if (role && role !== 'heading' && (children.length > 1 || TELLING.has(role) || this.showsBoxes))
      return leaf(role, children);
    if (this.showsBoxes && children.length > 1 && namesOf(element).length) return leaf('group', children);
    if (!this.named.has(element) || (children.length === 1 && children[0]!.element === element))
      return children;
    const [only, second] = children;
    return !second && isText(only!) && !this.named.has(only!.element)
      ? [{ ...only!, element }]
      : leaf('group', children);
  }

  #inside(element: Element, around: Surroundings, showsText: boolean, isMasked: boolean): Sketch[] {
    const branches: (Branch & { node: Node })[] = [];
    let hasOwnText = false;
    const isShut = element.localName === 'details' && !element.hasAttribute('open');
    for (const node of this.lens.nodesIn(element)) {
      if (isElement(node)) {
        branches.push({ node, element: node, sketches: this.#visit(node, around) });
      } else if (node.nodeType === 3 && showsText && !isShut) {
        const says = !SEPARATORS.test(node.nodeValue!);
        hasOwnText ||= says;
        const sketch = { role: isMasked ? 'private' : 'text', element, nodes: [node], children: [] };
        branches.push({ node, sketches: says ? [sketch] : [] });
      }
    }
    if (hasOwnText && !isMasked) return this.#sentences(element, branches, around);
    foldRows(element, branches, around.isInMenu);
    return branches.flatMap(({ sketches }) => sketches);
  }

  /** Joins an element's own text with the plain pieces that stand in it, such as a word in bold. */
  #sentences(element: Element, branches: (Branch & { node: Node })[], around: Surroundings): Sketch[] {
    const isPlain = ({ element: child, sketches }: Branch): boolean =>
      !child ||
      (sketches.every((one) => isText(one) && !this.named.has(one.element)) &&
        (!sketches.length || getComputedStyle(child).display === 'inline'));
    const joined: Branch[] = [];
    let nodes: Node[] | undefined;
    for (const branch of branches) {
      if (!isPlain(branch)) {
        nodes = undefined;
        joined.push(branch);
      } else if (nodes) {
        nodes.push(branch.node);
      } else if (branch.sketches.length) {
        joined.push({ sketches: [{ role: 'text', element, nodes: (nodes = [branch.node]), children: [] }] });
      }
    }
    foldRows(element, joined, around.isInMenu);
    return joined.flatMap(({ sketches }) => sketches);
  }
}
