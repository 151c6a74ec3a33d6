import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';

const ENGINE = import.meta.dirname;

/** By file, the engine's files that it imports, for types too. */
const imports = new Map(
  readdirSync(ENGINE, { recursive: true })
    .filter((path) => path.endsWith('.ts') && !path.endsWith('.test.ts'))
    .map((path) => {
      const specifiers = readFileSync(join(ENGINE, path), 'utf8').matchAll(/from '(\.[^']+)'/g);
      const files = [...specifiers].map(([, to]) =>
        relative(ENGINE, join(ENGINE, dirname(path), `${to}.ts`)),
      );
      return [path, files.filter((file) => !file.startsWith('..'))];
    }),
);

test('the engine has no import circle', () => {
  const cleared = new Set();
  const visit = (file, chain) => {
    expect(chain, `${[...chain, file].join(' → ')}`).not.toContain(file);
    if (!cleared.has(file)) for (const next of imports.get(file)) visit(next, [...chain, file]);
    cleared.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  expect(cleared.size).toBeGreaterThan(50);
});

test.for([
  ['query', ['activity', 'input', 'controls', 'steps', 'run']],
  ['activity', ['query', 'input', 'controls', 'steps', 'run']],
  ['input', ['query', 'controls', 'steps', 'run']],
  ['controls', ['steps', 'run']],
  ['steps', ['run']],
])('%s/ knows nothing of %j', ([room, others]) => {
  const reached = [...imports].filter(([file]) => file.startsWith(room)).flatMap(([, files]) => files);
  expect(reached.filter((file) => others.includes(file.split(/[/\\]/)[0]))).toEqual([]);
});
