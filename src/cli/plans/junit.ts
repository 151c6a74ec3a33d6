import type { Outcome } from './outcome';

/** XML cannot hold most control characters at all, nor half of a pair. */
const escape = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]|[\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const attributes = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escape(String(value)).replaceAll('\n', '&#10;')}"`)
    .join('');

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

export interface Case extends Omit<Outcome, 'plan' | 'round'> {
  name: string;
  file: string;
}

function caseXml({ name, file, state, durationMs, summary = '', report = '', saved = [] }: Case): string {
  const head = `    <testcase${attributes({ name, classname: file, file, time: seconds(durationMs) })}`;
  if (state === 'passed') return `${head}/>`;
  const tag = state === 'failed' ? 'failure' : 'error';
  // GitLab and Jenkins show the files that are named so.
  const attached = saved.map((path) => `[[ATTACHMENT|${path}]]`).join('\n');
  return [
    `${head}>`,
    `      <${tag}${attributes({ message: summary })}>${escape(report)}</${tag}>`,
    ...(attached ? [`      <system-out>${escape(attached)}</system-out>`] : []),
    '    </testcase>',
  ].join('\n');
}

export function junitXml(suite: string, cases: Case[]): string {
  const totals = attributes({
    name: suite,
    tests: cases.length,
    failures: cases.filter(({ state }) => state === 'failed').length,
    errors: cases.filter(({ state }) => state === 'error').length,
    time: seconds(cases.reduce((sum, { durationMs }) => sum + durationMs, 0)),
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${totals}>`,
    `  <testsuite${totals}>`,
    ...cases.map(caseXml),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
