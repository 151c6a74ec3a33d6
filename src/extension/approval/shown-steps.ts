/** Steps as a person is asked about them. It goes by what will run, and not by what the caller calls it. */
import { MASK } from '../../ir/secrets';
import { opName } from '../../ir/steps';
import { expand } from '../../ir/template';
import type { Args, Query, Step } from '../../ir/types';
import { shownArguments } from './shown-arguments';

export function shownSteps(steps: Step[], args: Args, secrets: string[]): [string, string][] {
  const filled = (template: string): string =>
    JSON.stringify(expand(template, args, (text, name) => (secrets.includes(name) ? MASK : text)));
  const spelled = ({ parts, index }: Query): string =>
    parts
      .map(({ locators, preds = [] }) =>
        [
          locators.join(', '),
          ...preds.map(({ value }) => `with ${JSON.stringify(expand(value, args))}`),
        ].join(' '),
      )
      .join(' › ') + (index === undefined ? '' : ` #${index}`);
  const lines = steps.map((step, at): [string, string] => {
    const values = [step.value ?? [], step.values ?? []].flat();
    const parts = [
      step.query && spelled(step.query),
      step.to && `onto ${spelled(step.to.query)}`,
      values.length && `= ${values.map(filled).join(', ')}`,
      step.url ?? step.key ?? step.route,
      step.more && `after any number of times: ${step.more.kind} ${spelled(step.more.query)}`,
      step.dialog && `and ${step.dialog} its dialog`,
    ];
    return [`${at + 1}. ${opName(step.op)}`, parts.filter(Boolean).join('\n')];
  });
  return shownArguments(Object.fromEntries(lines), []);
}
