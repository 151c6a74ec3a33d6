import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile, ParseCache } from './compile';
import { CODES } from './diagnostics/codes';
import { formatDiagnostic } from './format-diagnostic';
import { loadIr } from './load-ir';
import { serializeIr } from './serialize';
import { build, CORPUS, filesOf, LAYER } from './testing/project';

const SEEDED = { seed: 1, numRuns: 400 };

const SNIPPETS = [
  ...'\n\r\t -:#&*!|>?"\'[]{},%\\\u00A0\uFEFF\uD800\0',
  ...[
    '',
    '- ',
    ': ',
    '\n  - ',
    '\n- ',
    '\n---\n',
    '&a ',
    '*a',
    '<<: ',
    '{{',
    '~',
    '[]',
    '{}',
    '__proto__',
    '\ntools:\n',
    '$ref: Toast',
  ],
];

/** The text with a few stretches replaced, and a few lines dropped, doubled or indented. */
function mutated(text, snippets = SNIPPETS) {
  const splice = fc
    .tuple(fc.nat(text.length), fc.constantFrom(0, 0, 1, 4, 30), fc.constantFrom(...snippets))
    .map(
      ([at, length, snippet]) =>
        (now) =>
          now.slice(0, at) + snippet + now.slice(at + length),
    );
  const lineChanges = fc.constantFrom(
    '',
    '$&\n$&',
    '  $&',
    '$1',
    '$1 []',
    '$1 {}',
    '$1 [{}]',
    '$1 ""',
    '$1 x',
  );
  const line = fc.tuple(fc.nat(text.split('\n').length - 1), lineChanges).map(
    ([at, change]) =>
      (now) =>
        now
          .split('\n')
          .map((each, i) => (i === at ? each.replace(/^([^:]*:?).*/, change) : each))
          .join('\n'),
  );
  return fc
    .array(fc.noBias(fc.oneof(splice, line)), { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((now, edit) => edit(now), text));
}

function expectSound({ ir, diagnostics }, files) {
  expect(ir === undefined).toBe(diagnostics.some(({ severity }) => severity === 'error'));
  for (const diagnostic of diagnostics) {
    expect(CODES).toContain(diagnostic.code);
    expect(diagnostic.offset).toBeGreaterThanOrEqual(0);
    expect(diagnostic.length).toBeGreaterThanOrEqual(0);
    expect(diagnostic.offset).toBeLessThanOrEqual(files[diagnostic.file].length);
    expect(formatDiagnostic(diagnostic)).toContain(
      `${diagnostic.file}:${diagnostic.line}:${diagnostic.column}`,
    );
  }
}

test.for([
  ['layer', mutated(LAYER).map((layer) => filesOf(layer))],
  ['corpus', mutated(CORPUS).map((corpus) => filesOf(LAYER, corpus))],
])('a mutated %s gives an IR that loads, or an error; with a cache, the same', ([, projects]) => {
  const cache = new ParseCache();
  fc.assert(
    fc.property(projects, (files) => {
      const result = compile(files, 'app');
      expectSound(result, files);
      if (result.ir)
        expect(loadIr(serializeIr(result.ir), 'ir.json')).toEqual({ ir: result.ir, diagnostics: [] });
      const cached = compile(files, 'app', cache);
      expect([cached.ir, cached.diagnostics, cached.index()]).toEqual([
        result.ir,
        result.diagnostics,
        result.index(),
      ]);
    }),
    SEEDED,
  );
});

test('a mutated IR loads or gives an error', () => {
  const json = serializeIr(build().ir);
  const withValue = fc
    .tuple(fc.noBias(fc.nat(140)), fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined }))
    .map(([at, replacement]) => {
      let seen = 0;
      return JSON.stringify(JSON.parse(json), (_, value) => (seen++ === at ? replacement : value)) ?? '';
    });
  fc.assert(
    fc.property(fc.oneof(mutated(json), withValue), (text) =>
      expectSound(loadIr(text, 'ir.json'), { 'ir.json': text }),
    ),
    SEEDED,
  );
});
