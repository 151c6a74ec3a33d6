import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compile } from './compile';
import { CODES } from './diagnostics/codes';
import { formatDiagnostic } from './format-diagnostic';
import { CORPUS_FILE } from './format/corpus';
import { LAYER_FILE } from './format/layer';
import { inMebibytes, LIMITS } from './limits';

const doc = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');

/** Each YAML example starts with a comment that names its file. */
const examples = (name) =>
  Array.from(doc(name).matchAll(/^```yaml\n(.*?)^```/gms), ([, text]) => [/^# (\S+)/.exec(text)[1], text]);

const corpus = Object.fromEntries(examples('corpus'));

test.for(examples('tool-layer'))('example %# compiles against all the corpus examples', ([path, text]) => {
  const { ir, diagnostics } = compile({ ...corpus, [path]: text }, 'app');
  expect(diagnostics).toEqual([]);
  expect(ir.tools.length).toBeGreaterThan(0);
});

test('the example queries compile', () => {
  const { query } = compile({ ...corpus, '.sightkick/tools.yaml': 'tools: []' }, 'app');
  const queries = Array.from(doc('tool-layer').matchAll(/^\| `(Task.*?)`/gm), ([, text]) => text);
  expect(queries.length).toBeGreaterThan(5);
  expect(queries.flatMap((text) => query(text, 'Board').diagnostics)).toEqual([]);
});

test('the example diagnostic is what the compiler prints', () => {
  const layer =
    "tools:\n  - name: t\n    ensure_view: Board\n    steps:\n      - wait_for: { query: 'Task Delte' }";
  const [diagnostic] = compile({ ...corpus, '.sightkick/tools.yaml': layer }, 'app').diagnostics;
  expect(doc('diagnostics')).toContain(formatDiagnostic({ ...diagnostic, candidates: undefined }));
});

test('every code and limit is documented', () => {
  const text = doc('diagnostics');
  expect(CODES.filter((code) => !text.includes(`\`${code}\``))).toEqual([]);
  for (const [name, limit] of Object.entries(LIMITS)) {
    expect(text).toContain(` ${name.endsWith('Bytes') ? inMebibytes(limit) : limit.toLocaleString('en')}`);
  }
});

test.for([
  ['tool-layer', LAYER_FILE],
  ['corpus', CORPUS_FILE],
])('%s.md mentions every key', ([name, root]) => {
  const shapes = new Set([root]);
  for (const { keys = {}, of, other } of shapes)
    for (const inner of [...Object.values(keys), of, other]) if (inner) shapes.add(inner);
  const keys = [...shapes].flatMap(({ keys = {} }) =>
    Object.keys(keys).filter((key) => keys[key].kind !== 'ignored'),
  );
  expect(keys.filter((key) => !doc(name).includes(key))).toEqual([]);
});
