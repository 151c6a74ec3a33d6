import { expect, test } from 'vitest';
import { junitXml } from './junit';

test("a page's text stays text, and what XML cannot hold is replaced", () => {
  const text = '</failure>]]>&"\u0000\u001b\ud800\nnext';
  const failed = { name: text, file: 'a', state: 'failed', durationMs: 1500, summary: text, report: text };
  const xml = junitXml('app', [failed, { name: 'b', file: 'b', state: 'passed', durationMs: 5 }]);
  const written = '&#60;/failure&#62;]]&#62;&#38;&#34;\uFFFD\uFFFD\uFFFD';
  expect(xml).toContain(`<failure message="${written}&#10;next">${written}\nnext</failure>`);
  expect(xml).toContain('<testsuite name="app" tests="2" failures="1" errors="0" time="1.505">');
});
