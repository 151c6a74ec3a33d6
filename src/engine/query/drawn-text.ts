/** The text that an editable element draws. `innerText` doubles its blank lines. */

export const collapsesSpaces = (element: Element): boolean =>
  getComputedStyle(element).whiteSpaceCollapse === 'collapse';

/** `\f` marks the edge of a block, and `\v` white space that the browser may collapse. */
function marked(node: Node): string {
  if (node.nodeType === 3)
    return collapsesSpaces(node.parentElement!)
      ? node.nodeValue!.replace(/[ \t\n]+/g, '\v')
      : node.nodeValue!;
  if (node.nodeType !== 1) return '';
  const { display, userSelect } = getComputedStyle(node as Element);
  // A placeholder cannot be selected.
  if (display === 'none' || (userSelect === 'none' && !(node as HTMLElement).isContentEditable)) return '';
  if (node.nodeName === 'BR') return '\n';
  const inner = [...node.childNodes].map(marked).join('');
  return /inline|contents/.test(display) ? inner : `\f${inner}\f`;
}

export function drawnText(editor: Element): string {
  const text = marked(editor)
    .replace(/\v*([\f\n])\v*/g, '$1')
    .replace(/\v+/g, ' ')
    .split('\f')
    .filter(Boolean)
    // The break that ends a block only props it open.
    .map((block) => block.replace(/\n$/, ''))
    .join('\n')
    .replace(/[\u200b\u2060\ufeff]/g, '');
  // A space that would collapse is kept as a no-break space.
  return collapsesSpaces(editor) ? text.replace(/(?<!\S)\xa0|\xa0(?!\S)/g, ' ') : text;
}
