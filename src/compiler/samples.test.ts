import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadIr } from './load-ir';
import { serializeIr } from './serialize';
import { compileFolder, needsShared, SHARED } from './testing/shared';

test.for(['todo', 'search', 'burrito'])(
  '%s compiles to its expected IR, which loads',
  async (name, context) => {
    needsShared(context);
    const expected = readFileSync(`${SHARED}/sightkick/${name}/expected.ir.json`, 'utf8');
    const { ir, diagnostics } = await compileFolder(`${SHARED}/sightkick/${name}`);
    expect(diagnostics.filter(({ code }) => !['compile.no-wait', 'yaml.comment'].includes(code))).toEqual([]);
    expect(ir).toStrictEqual(JSON.parse(expected));
    expect(serializeIr(ir)).toBe(expected);
    expect(loadIr(expected, 'ir.json')).toEqual({ ir, diagnostics: [] });
  },
);

test("burrito's IR has the published hash", async (context) => {
  needsShared(context);
  const { ir } = await compileFolder(`${SHARED}/sightkick/burrito`);
  expect(createHash('sha256').update(serializeIr(ir)).digest('hex')).toBe(
    '4fc418331cb8ba4a677545318b0ee37e35c1b40c2be82d135132c7acc7f56058',
  );
});
