import { indentService } from '@codemirror/language';
import { columnAfter } from './yaml-context';

/** The YAML mode indents by the syntax tree, which has no place yet for a value that is still to be typed. */
export const indentAfterKey = indentService.of((context, at) =>
  context.simulatedBreak === at ? columnAfter(context.lineAt(at, -1).text) : undefined,
);
