import { expect, test } from 'vitest';
import { strictest } from './strictest';

const [form, total, name] = [
  ['mask', 'form'],
  ['unmask', '.total'],
  ['unmask', '.name'],
].map(([level, locator]) => ({ level, locators: [locator] }));

test("one layer's unmask holds only if every layer that masks has it too", () => {
  expect(strictest([[form, total], [form, total], []])).toEqual([form, total]);
  expect(strictest([[name], [form, total]])).toEqual([form, total]);
  expect(strictest([[form, total, name], [form]])).toEqual([form]);
});
