/** An outline as text. Whatever comes from the page is in quotes and on one line, so it cannot pass for structure. */
import type { OutlineNode } from './types';

const INDENT = ' ';
const MAX_RUN = 16;
/** JSON leaves these as they are, and they would break a line, or hide or reorder a part of it. */
const UNSEEN = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

export const quoted = (text: string): string =>
  JSON.stringify(text).replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`);

/** All of an entry but its role and its children. */
function detailsOf({ name, hint, ref, component, states, value, options, more, href }: OutlineNode): string {
  const parts = [
    name ? quoted(name) : hint && `~${quoted(hint)}`,
    ref && (component ? `${ref}:${component}` : ref),
    ...(states ?? []),
    value && `= ${quoted(value)}`,
    options?.length && `(${options.map(quoted).join(' ')}${more ? ` +${more}` : ''})`,
    href && `-> ${quoted(href)}`,
  ];
  return parts.filter(Boolean).join(' ');
}

function entryOf(node: OutlineNode): string {
  if (node.role === 'more') return `+${node.more} more like it, in ${node.ref}`;
  if (node.role === 'cut') return `+${node.more} more entries. Name a part of the page by its ref`;
  return node.role === 'text' ? detailsOf(node) : `${node.role} ${detailsOf(node)}`;
}

/** These are listed several to a line, under one word. */
const PLURALS: Record<string, string> = {
  link: 'links ',
  button: 'buttons ',
  menuitem: 'menuitems ',
  option: 'options ',
  tab: 'tabs ',
  radio: 'radios ',
  checkbox: 'checkboxes ',
  clickable: 'clickables ',
  text: '',
};

const isLeaf = ({ children }: OutlineNode): boolean => !children;
const mayJoin = (node: OutlineNode): boolean =>
  isLeaf(node) && Object.hasOwn(PLURALS, node.role) && !node.href && Boolean(node.name || node.hint);

function runsOf(nodes: OutlineNode[]): OutlineNode[][] {
  const runs: OutlineNode[][] = [];
  for (const node of nodes) {
    const run = runs.at(-1);
    const joins =
      run && run.length < MAX_RUN && run[0]!.role === node.role && mayJoin(run[0]!) && mayJoin(node);
    if (joins) run.push(node);
    else runs.push([node]);
  }
  return runs;
}

const runText = (run: OutlineNode[]): string =>
  run.length > 1 ? PLURALS[run[0]!.role] + run.map(detailsOf).join(' ') : entryOf(run[0]!);

export function outlineLines(nodes: OutlineNode[], indent = ''): string[] {
  return runsOf(nodes).flatMap((run) => {
    const { role, children = [] } = run[0]!;
    const head = indent + runText(run);
    if (!children.length) return head;
    const inner = runsOf(children);
    const fitsLine = children.every(isLeaf) && (role === 'row' || inner.length === 1);
    return fitsLine
      ? `${head}: ${inner.map(runText).join(', ')}`
      : [head, ...outlineLines(children, indent + INDENT)];
  });
}

/** The entries that only say something, at any depth. */
export const textsOf = (nodes: OutlineNode[]): OutlineNode[] =>
  nodes.flatMap((node) =>
    /^(text|heading)$/.test(node.role) && node.ref ? node : textsOf(node.children ?? []),
  );
