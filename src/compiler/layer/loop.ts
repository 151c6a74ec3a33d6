import { mapTexts } from '../../ir/secrets';
import { PLACEHOLDER, soleParam } from '../../ir/template';
import type { Step } from '../../ir/types';
import { MAX_DEPTH } from '../../ir/vocabulary';
import { quote } from '../diagnostics/report';
import type { LoopEntry } from '../format/steps';
import { keySpan, spanIn } from '../yaml/nodes';
import type { ToolContext } from './context';

function checkLoop({ in: list, as: item, node }: LoopEntry, context: ToolContext): void {
  const { report, loops } = context;
  const name = soleParam(list?.value);
  if (list && (!name || context.sourceOf(name)?.isList === false)) {
    const suggestion = context.sourceOf(list.value)?.isList ? `'{{${list.value}}}'` : undefined;
    report.error(
      'compile.for-each',
      spanIn(list),
      'in must be one placeholder, for a param with list: true',
      {
        suggestion,
      },
    );
  }
  if (item && soleParam(`{{${item.value}}}`) !== item.value)
    report.error('compile.for-each', spanIn(item), 'as must be a name made of A-Z, a-z, digits, "_" and "."');
  else if (item && (context.params.has(item.value) || loops.has(item.value)))
    report.error('compile.for-each', spanIn(item), `${quote(item.value)} already names a param or an item`);
  if (loops.size === MAX_DEPTH)
    report.error('limit.exceeded', keySpan(node), `loops are nested more than ${MAX_DEPTH} deep`);
}

/**
 * The steps of a `for_each`. In the IR they call the item by its list's name, so whatever is known of the param,
 * such as that it is secret, holds for the item too.
 */
export function compileLoop(loop: LoopEntry, context: ToolContext, compileSteps: () => Step[]): Step[] {
  const failures = context.report.failures;
  checkLoop(loop, context);
  const [list = '', item] = [soleParam(loop.in?.value), loop.as?.value];
  if (loop.as) context.itemNames.push(loop.as);
  // Each use of the item would only echo the fault.
  if (!item || !context.params.has(list) || context.report.failures > failures) return [];
  context.loops.set(item, list);
  const steps = compileSteps();
  context.loops.delete(item);
  return mapTexts(steps, (text) =>
    text.replace(PLACEHOLDER, (written, name) => (name === item ? `{{${list}}}` : written)),
  );
}
