import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from '@playwright/test';
import { parse } from 'yaml';
import { compile, ParseCache } from '../../src/compiler/compile';
import { interleave, ratio, report, timed } from './measure';

const TOOLS_PER_VIEW = 10;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const repeat = (count, write) => Array.from({ length: count }, (_, i) => write(i));

const rowOf = (n) => `      - name: Row${n}
        selector: li[data-kind="row-${n}"]
        properties:
          - name: title
            extract: Title${n}.text
        children:
          - name: Title${n}
            selector: h3.title-${n}
            properties:
              - name: text
                extract: text
          - name: Note${n}
            selector: input.note-${n}
`;

const toolOf = (n) => `  - name: annotate_${n}
    description: Write a note on one row of list ${n}.
    ensure_view: View${Math.floor(n / TOOLS_PER_VIEW)}
    params:
      - name: title
        required: true
        description: The title of the row.
      - name: note
        description: What to write.
    steps:
      - fill:
          query: 'Row${n}[title="{{title}}"] Note${n}'
          value: '{{note}}'
      - keypress:
          key: Enter
      - wait_for:
          query: 'Row${n}[title*="{{title}}" i]'
    returns:
      list:
        rows: Row${n}
        fields:
          title: title
`;

/** A corpus file for each view, and every tool in one file. No two selectors or queries are alike. */
function project(tools) {
  const views = repeat(tools / TOOLS_PER_VIEW, (view) => {
    const rows = repeat(TOOLS_PER_VIEW, (i) => rowOf(view * TOOLS_PER_VIEW + i)).join('');
    const text = `version: 1\nviews:\n  - name: View${view}\n    route: /lists/${view}/:id\n    components:\n${rows}`;
    return [`.sightmap/view-${view}.yaml`, text];
  });
  const journey = `journeys:\n  - name: all\n    steps:\n${repeat(tools, (n) => `      - annotate_${n}\n`).join('')}`;
  return {
    ...Object.fromEntries(views),
    '.sightkick/tools.yaml': `tools:\n${repeat(tools, toolOf).join('')}${journey}`,
  };
}

function bytesKeptBy(action) {
  collectGarbage();
  const before = process.memoryUsage().heapUsed;
  const result = action();
  collectGarbage();
  return { result, bytes: process.memoryUsage().heapUsed - before };
}

for (const tools of [30, 300, 3000]) {
  test(`compile ${tools} tools`, async () => {
    const files = project(tools);
    const times = await interleave(
      {
        compile: () => timed(() => compile(files, 'bench')),
        'yaml.parse': () => timed(() => Object.values(files).map((text) => parse(text))),
      },
      tools > 300 ? { rounds: 7, warmUps: 1 } : { warmUps: 5 },
    );
    const { result, bytes } = bytesKeptBy(() => compile(files, 'bench'));
    expect(result.diagnostics).toEqual([]);
    expect(result.ir.tools).toHaveLength(tools);
    report(
      `compile, ${tools} tools`,
      times,
      `${ratio(times.compile, times['yaml.parse'])} (target 1.5×)`,
      `${Math.round((1000 * times.compile.median) / tools)} µs and ${Math.round(bytes / 1024 / tools)} KiB kept per tool`,
    );
  });
}

test('compile again after an edit to one of 300 tools', async () => {
  const files = project(300);
  const cache = new ParseCache();
  const edited = (round) => ({
    ...files,
    '.sightkick/tools.yaml': files['.sightkick/tools.yaml'].replace(
      'of list 150.',
      `of list 150, take ${round}.`,
    ),
  });
  const times = await interleave({
    'with the cache': (round) => timed(() => compile(edited(round), 'bench', cache)),
    without: (round) => timed(() => compile(edited(round), 'bench')),
  });
  expect(compile(edited('last'), 'bench', cache).ir).toEqual(compile(edited('last'), 'bench').ir);
  report('compile after an edit, 300 tools', times);
});
