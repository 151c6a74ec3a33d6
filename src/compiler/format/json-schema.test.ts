import { resolve } from 'node:path';
import { Validator } from '@cfworker/json-schema';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';
import { irSchema } from '../../ir/schema';
import { build, CORPUS, LAYER } from '../testing/project';
import { CORPUS_FILE } from './corpus';
import { toJsonSchema } from './json-schema';
import { LAYER_FILE } from './layer';
import { PLAN_SCHEMA } from './plan';
import { shapeAt } from './shape';

const SCHEMAS = {
  'tool-layer': toJsonSchema(LAYER_FILE),
  corpus: toJsonSchema(CORPUS_FILE),
  plan: PLAN_SCHEMA,
  ir: z.toJSONSchema(irSchema, { target: 'draft-7', reused: 'ref' }),
};

const isValid = (name, data) => new Validator(structuredClone(SCHEMAS[name]), '7').validate(data).valid;

test.for(Object.keys(SCHEMAS))(
  'schemas/%s.schema.json is current; `npm run schemas` rewrites it',
  async (name) => {
    const filepath = resolve(import.meta.dirname, `../../../schemas/${name}.schema.json`);
    const text = await format(JSON.stringify(SCHEMAS[name]), {
      ...(await resolveConfig(filepath)),
      filepath,
    });
    await expect(text).toMatchFileSnapshot(filepath);
  },
);

test('the schemas accept a sound layer, corpus and IR', () => {
  expect(isValid('tool-layer', parse(LAYER))).toBe(true);
  expect(isValid('corpus', parse(CORPUS))).toBe(true);
  expect(isValid('ir', build().ir)).toBe(true);
});

test('the schemas refuse misspelt keys, bad values and missing keys', () => {
  expect(isValid('tool-layer', parse(LAYER.replace('guard:', 'gaurd:')))).toBe(false);
  expect(isValid('tool-layer', parse(LAYER.replace('mode: api', 'mode: read')))).toBe(false);
  expect(isValid('corpus', parse(CORPUS.replace('selector: h3', '')))).toBe(false);
  expect(isValid('ir', { ...build().ir, version: 2 })).toBe(false);
});

test('an editor can find the definition at a path', () => {
  expect(shapeAt(LAYER_FILE, ['tools', 0, 'steps', 'click', 'query']).role).toBe('query');
  expect(shapeAt(CORPUS_FILE, ['components', 'children', 'children', 'privacy']).values).toContain('mask');
  expect(shapeAt(LAYER_FILE, ['tools', 'constructor'])).toBeUndefined();
});
