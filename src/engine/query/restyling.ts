/** Half the time of a long list goes on asking each cell whether a style rewrites its text. The sheets can say it for all. */
import type { Tree } from './tree';

const REWRITERS = ['text-transform', '-webkit-text-security'];
/** Looking at a rule costs about as much as asking this many cells. */
const CELLS_FOR_A_RULE = 2;
const FEWEST_CELLS = 200;

type AnyRule = Partial<CSSStyleRule & CSSImportRule>;

/** False where it cannot tell, or where telling would cost more than it saves. */
export function isTextAsWritten({ document, roots }: Tree, rows: Element[], cellCount: number): boolean {
  const list = rows[0]?.parentElement;
  if (cellCount < FEWEST_CELLS || roots.size || !rows.every((row) => list?.contains(row))) return false;
  const selectors = REWRITERS.map((name) => `[style*=${name} i]`);
  let cellsLeft = cellCount;

  function note(rules: ArrayLike<AnyRule>, isNested?: boolean): boolean {
    cellsLeft -= rules.length * CELLS_FOR_A_RULE;
    return (
      cellsLeft > 0 &&
      Array.from(rules).every((rule) => {
        const { style, selectorText, styleSheet, cssRules = styleSheet?.cssRules } = rule;
        if (REWRITERS.some((name) => !/^(none)?$/.test(style?.getPropertyValue(name) ?? '')))
          selectors.push((!isNested && selectorText) || '*');
        // A selector inside another rule, or inside `@scope`, does not stand by itself.
        return !cssRules || note(cssRules, isNested || Boolean(style) || 'start' in rule);
      })
    );
  }

  try {
    const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
    return (
      sheets.every(({ cssRules }) => note(cssRules)) &&
      ![...document.querySelectorAll(selectors.join())].some(
        (restyled) => restyled.contains(list!) || list!.contains(restyled),
      )
    );
  } catch {
    // Another origin's sheet cannot be read.
    return false;
  }
}
