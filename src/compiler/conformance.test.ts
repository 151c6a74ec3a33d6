import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { activeView } from '../ir/route';
import { compile } from './compile';
import { loadIr } from './load-ir';
import { readProject } from './read-project';
import { serializeIr } from './serialize';
import { diskReader, needsShared, SHARED } from './testing/shared';

const CONFORMANCE = `${SHARED}/sightmap/conformance`;

/** Expectations that are left out, and why. The fixtures that hold them still have to load. */
const LEFT_OUT = {
  requests: 'requests cannot change what a tool finds or returns',
  'extract-legacy-form': 'string forms are read like any other, so every older corpus would raise it',
  'route-binding-conflict': 'tools cannot read URL properties',
};

/** The cases in these expect diagnostics only about requests or messages, which are ignored. */
const IGNORED_SECTIONS = /^0(18|19|20)-/;

/** The codes expected of fixtures that have no expected.json. */
const STATED = { '040': ['route-conflict', ...Array(4).fill('route-query-invalid')] };

async function compileCorpus(folder, tools = []) {
  const reader = diskReader(folder);
  const layer = { corpus: folder, tools };
  const { files, diagnostics } = await readProject({
    list: async (path) => (path === '.sightkick' ? [{ name: 'tools.yaml' }] : reader.list(path)),
    open: async (path) =>
      path.startsWith('.sightkick') ? new Blob([JSON.stringify(layer)]) : reader.open(path),
  });
  expect(diagnostics).toEqual([]);
  const compilation = compile(files, 'app');
  expect(compilation.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return compilation;
}

const corpusCodes = ({ diagnostics }) =>
  diagnostics.map(({ code }) => code).filter((code) => code !== 'manifest.tools');

/** One tool for each component with properties, which reads them all. */
const readingTools = ({ index }) =>
  index()
    .components.filter(({ properties }) => properties.length)
    .map(({ name, ancestors, view, properties }, i) => ({
      name: `read_${i}`,
      ensure_view: view,
      returns: {
        list: {
          rows: [...ancestors, name].join(' '),
          fields: Object.fromEntries(properties.map((one) => [one.name, one.name])),
        },
      },
    }));

const RUNNERS = {
  // A fault that no tool depends on is a warning here, so only the codes are compared.
  validate(compilation, _, { diagnostics = [] }) {
    expect(corpusCodes(compilation)).toEqual(
      diagnostics.map(({ code }) => code).filter((code) => !LEFT_OUT[code]),
    );
  },
  lint: (...args) => RUNNERS.validate(...args),
  explain: ({ query }, args, { result }) =>
    expect(query(args.query).components).toMatchObject([result.hits[0].entry]),
  match({ ir, index, query }, { url }, { result }) {
    const view = activeView(ir.views, new URL(url, 'https://app.example'));
    if ('view' in result) expect(view?.name).toBe(result.view?.name);
    if (!result.components) return;
    const names = new Set(index().components.map(({ name }) => name));
    const inScope = [...names].flatMap((name) => query(name, view.name).components);
    expect(inScope.map((one) => `${one.name} ${one.view}`).sort()).toEqual(
      result.components.map((one) => `${one.name} ${one.scopedToView}`).sort(),
    );
  },
};

test('every conformance fixture loads, and its cases pass', async (context) => {
  needsShared(context);
  const fixtures = readdirSync(CONFORMANCE).filter((name) => name.endsWith('.fixture'));
  expect(fixtures).toHaveLength(29);
  for (const name of fixtures) {
    const folder = `${CONFORMANCE}/${name}`;
    const compilation = await compileCorpus(`${folder}/sightmap`);
    await compileCorpus(`${folder}/sightmap`, readingTools(compilation));
    if (IGNORED_SECTIONS.test(name) || !existsSync(`${folder}/expected.json`)) {
      expect(corpusCodes(compilation), name).toEqual(STATED[name.slice(0, 3)] ?? []);
      continue;
    }
    for (const { command, args, expected } of JSON.parse(readFileSync(`${folder}/expected.json`, 'utf8'))
      .cases) {
      RUNNERS[command](compilation, args, expected);
    }
  }
});

test.for(['airbnb', 'apple', 'github', 'instacart', 'pinterest', 'uniqlo', 'youtube'])(
  'the real corpus of %s loads, and a layer that reads each of its properties compiles',
  async (site, context) => {
    needsShared(context);
    const folder = `${SHARED}/sightmap/atlas/${site}/.sightmap`;
    const corpus = await compileCorpus(folder);
    const tools = readingTools(corpus);
    expect(tools.length).toBeGreaterThan(0);
    const { ir, diagnostics, info } = await compileCorpus(folder, tools);
    expect(diagnostics.filter(({ code }) => !code.startsWith('route-'))).toEqual([]);
    expect(info.origins.length).toBeGreaterThan(0);
    expect(loadIr(serializeIr(ir), 'ir.json')).toEqual({ ir, diagnostics: [] });
  },
);
