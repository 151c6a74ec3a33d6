/** How pages mark a refusal. A recording shows only success, so `fail_on` is made from these. */
import type { Alarm } from './types';

const MARKS = [
  '[class*="error" i]',
  '[id*="error" i]',
  '[id*="failed" i]',
  '[data-type="error"]',
  '.alert-danger',
  '.invalid-feedback',
  '.notification.is-danger',
  '[role="alert"]:is([class*="danger"], [class*="warning"])',
];
/** Controls are marked so for their style, and records for their state. */
const NO_MESSAGE = ['html', 'body', 'a', 'button', 'input', 'select', 'textarea', 'tr', 'thead ~ * span'];

export const ALERT = '[role="alert"]';

const anyBut = (marks: string[], exceptions: string[]): string =>
  `:is(${marks.join(', ')}):not(${[...NO_MESSAGE, ...exceptions].join(', ')})`;

export const PROBLEM = anyBut(MARKS, []);

/** What a refusal would match, and nothing did while the task went well. */
export function problemSelector(harmless: Alarm[]): string {
  const exceptions = new Set(harmless.flatMap(({ sign }) => sign ?? []));
  // A page that raised no alert on the way keeps them for bad news.
  const keepsAlerts = harmless.every(({ isAlert }) => !isAlert);
  return anyBut(keepsAlerts ? [...MARKS.slice(0, -1), ALERT] : MARKS, [...exceptions]);
}
