import { describe, expect, test } from 'vitest';
import { compile, ParseCache } from './compile';
import { decodeFile } from './decode';
import { LIMITS } from './limits';
import { readProject } from './read-project';
import { brief, build, CORPUS, filesOf, LAYER, memoryReader, oneTool } from './testing/project';

const clean = build().ir;

async function load(files) {
  const read = await readProject(memoryReader(files));
  return read.diagnostics.length ? read : compile(read.files, 'app');
}

describe('the same IR as a clean file', () => {
  test.for(
    Object.entries({
      'a byte-order mark': (text) => `\uFEFF${text}`,
      CRLF: (text) => text.replaceAll('\n', '\r\n'),
      CR: (text) => text.replaceAll('\n', '\r'),
      'document markers': (text) => `%YAML 1.2\n---\n${text}...\n`,
      'an empty second document': (text) => `---\n${text}---\n# the end\n`,
      'no final newline': (text) => text.trimEnd(),
      'an indented whole': (text) => text.replace(/^/gm, '  '),
      'decomposed accents': (text) => text.normalize('NFD'),
      'other booleans': (text) => text.replace('true', 'True'),
      yes: (text) => text.replace('true', 'yes'),
      'quoted numbers': (text) => text.replace(/: (1|2000)\n/g, ': "$1"\n'),
      'a no-break space in a comment': (text) => `# note:\u00A0\n${text}`,
      'anchors and merge keys': (text) =>
        text
          .replace('tools:', 'shared: &api { mode: api, ensure_view: Shop }\nx-note: &field Search\ntools:')
          .replace('  mode: api', '  <<: [*api]')
          .replace('query: Search', 'query: *field'),
    }),
  )('%s', async ([, change]) => {
    const files = filesOf(change(LAYER), change(CORPUS));
    for (const result of [
      await load(files),
      compile(files, 'app'),
      compile(files, 'app', new ParseCache()),
    ]) {
      expect(result.diagnostics).toEqual([]);
      expect(result.ir).toEqual(clean);
    }
  });

  test.for([
    ['../my maps/карта', 'my maps/карта'],
    ['..\\win\\map\\', 'win/map'],
    ['../../up/.sightmap', '../up/.sightmap'],
    ['/srv/map', '/srv/map'],
    ['inner', '.sightkick/inner'],
  ])('odd file names, and corpus: %s', async ([written, folder]) => {
    const result = await load({
      '.sightkick/é 工具/Tools.YAML': LAYER,
      '.sightkick/c.yml': `corpus: ${written}`,
      [`${folder}/a b.Yml`]: CORPUS,
    });
    expect(result.diagnostics).toEqual([]);
    expect(result.ir).toEqual(clean);
  });
});

describe('one message that names the cause', () => {
  test.for([
    ['tab', (text) => text.replace('    ensure_view', '\tensure_view'), 8],
    ['tab', (text) => text.replace(/^ +/gm, (spaces) => '\t'.repeat(spaces.length / 2)), 4],
    ['code fence', (text) => `\`\`\`yaml\n${text}\`\`\`\n`, 1],
    ['code fence', (text) => `${text}\`\`\`\n`, 43],
    ['no-break space', (text) => text.replace('    ensure_view', '\u00A0\u00A0\u00A0\u00A0ensure_view'), 8],
    ['no-break space', (text) => text.replace('mode: api', 'mode:\u00A0api'), 30],
    ['no-break space', (text) => text.replace('- buy', '-\u00A0buy'), 40],
    ['no-break space', (text) => text.replace('ensure_view: Shop', 'ensure_view: Shop\u00A0'), 8],
    ['second YAML document', (text) => text.replace('journeys:', '---\njourneys:'), 37],
    ['space is missing', (text) => text.replace('mode: api', 'mode:api'), 30],
    ['needs quotes', (text) => text.replace('List the cart.', 'Cart: list it.'), 29],
    ['needs quotes', (text) => text.replace('mode: api', 'guard: { absent: { query: Line[text="a"] } }'), 30],
    ['needs quotes', () => 'a: b: c\n'.repeat(200), 1],
    ['merge conflict', (text) => text.replace('journeys:', '<<<<<<< HEAD\njourneys:'), 37],
    ['not UTF-8', (text) => Buffer.from(text, 'latin1'), 2],
    ['not UTF-8', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'), 1],
    ['UTF-16', () => Buffer.from('version: 1', 'utf16le'), 1],
    ['must be a mapping', () => 'Dear reader, this is prose.', 1],
  ])('%s (%#)', async ([cause, change, line]) => {
    const { ir, diagnostics } = await load(filesOf(change(LAYER)));
    expect(ir).toBeUndefined();
    expect(diagnostics).toMatchObject([
      { file: '.sightkick/tools.yaml', line, message: expect.stringContaining(cause) },
    ]);
  });

  test('but a no-break space within text is kept', () => {
    const { ir } = build(
      'tools:\n  - name: t\n    mode: api\n    description: |\n      Note:\u00A0a\n  - { name: u, mode: api, description: 5\u00A0km }',
    );
    expect(ir.tools.map(({ description }) => description)).toEqual(['Note:\u00A0a\n', '5\u00A0km']);
  });
});

test('only the two folders and the plans are read', async () => {
  const log = [];
  const others = [
    'node_modules/a/b.yaml',
    '.sightmap/snapshots/x.yaml',
    '.sightmap/review/x.yaml',
    '.sightmap/notes.md',
  ];
  await readProject(
    memoryReader({ ...filesOf(), ...Object.fromEntries(others.map((path) => [path, ''])) }, log),
  );
  expect(log).toEqual([
    '.sightkick',
    '.sightkick/tools.yaml',
    '.sightmap',
    '.sightmap/app.yaml',
    'plans',
    '.sightkick/plans',
  ]);
});

test('a file that cannot be opened is named', async () => {
  const { diagnostics } = await load({ ...filesOf(), '.sightmap/gone.yaml': undefined });
  expect(diagnostics).toMatchObject([{ code: 'file.unreadable', file: '.sightmap/gone.yaml' }]);
});

describe('limits', () => {
  const repeat = (count, write) => Array.from({ length: count }, (_, i) => write(i));
  const expectRefusal = ({ ir, diagnostics }, fragment) => {
    expect(ir).toBeUndefined();
    expect(diagnostics).toMatchObject([
      { severity: 'error', code: 'limit.exceeded', message: expect.stringContaining(fragment) },
    ]);
  };
  const definitions = (count, write) =>
    `components: [$ref: D0]\ndefinitions:\n${repeat(count, (i) => `  - { name: D${i}, ${write(`$ref: D${i + 1}`)} }\n`).join('')}  - { name: D${count}, selector: i }`;

  test('an oversized file is refused without being read', async () => {
    const huge = (size) => ({ size, arrayBuffer: () => expect.unreachable() });
    expectRefusal(
      await readProject({ ...memoryReader(filesOf()), open: async () => huge(LIMITS.fileBytes + 1) }),
      '4 MiB',
    );
    expectRefusal(await decodeFile(huge(LIMITS.irBytes + 1), 'ir.json'), '64 MiB');
    expectRefusal(build('#'.repeat(LIMITS.fileBytes + 1)), '4 MiB');
  });

  test('too many files, and a folder that holds itself', async () => {
    expectRefusal(
      await load(Object.fromEntries(repeat(LIMITS.files + 1, (i) => [`.sightkick/${i}.yaml`, '']))),
      '5000 files',
    );
    expectRefusal(
      await readProject({ list: async () => [{ name: 'loop', isFolder: true }] }),
      '2000 folders',
    );
  });

  test('nesting', () => {
    expectRefusal(build('['.repeat(1_000_000)), '100 levels');
    expectRefusal(build('- '.repeat(1_000_000)), '100 levels');
    expectRefusal(
      build(`a0: &a0 x\n${repeat(200, (i) => `a${i + 1}: &a${i + 1} [*a${i}]\n`).join('')}`),
      '100 levels',
    );
    expectRefusal(
      build(
        LAYER,
        definitions(40, (ref) => `selector: a, children: [${ref}]`),
      ),
      '32 deep',
    );
  });

  test('alias and $ref expansion', () => {
    expectRefusal(
      build(`a0: &a0 x\n${repeat(30, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`).join('')}`),
      'aliases',
    );
    expectRefusal(
      build(
        LAYER,
        definitions(30, (ref) => `selector: a, children: [${ref}, ${ref}]`),
      ),
      'corpus expands',
    );
  });

  test('selector combinations, in one component and in all queries', () => {
    const corpus = definitions(11, (ref) => `selector: "a, b", children: [${ref}]`);
    expectRefusal(build(oneTool('steps: [wait_for: { query: D11 }]'), corpus), '1024 combinations');
    const { diagnostics } = build(
      oneTool(`steps: [${repeat(500, () => 'wait_for: { query: D9 }')}]`),
      corpus,
    );
    expectRefusal(
      { diagnostics: diagnostics.filter(({ severity }) => severity === 'error') },
      '16 MiB of selectors',
    );
  });

  test('privacy rules that expand too far', () => {
    const corpus = definitions(
      10,
      (ref) => `selector: ${'a'.repeat(4000)}, privacy: mask, children: [${ref}, ${ref}]`,
    );
    expectRefusal(build(oneTool('mode: api'), corpus), 'privacy rules');
  });

  test('a flood of diagnostics is cut, errors first', () => {
    const found = brief(
      build(`${repeat(600, (i) => `key${i}: 1`).join('\n')}\n${oneTool('mode: bad')}`).diagnostics,
    );
    expect(found).toHaveLength(LIMITS.diagnostics + 1);
    expect(found).toContain('error manifest.tool-mode «bad»');
  });
});
