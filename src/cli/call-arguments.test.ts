import { expect, test } from 'vitest';
import { callArguments } from './call-arguments';
import { typedArgs } from './session/typed-args';

const inputSchema = {
  properties: {
    ids: { type: 'array', items: { type: 'number' } },
    note: { type: 'string' },
    photo: { type: 'object' },
  },
};
const tool = { name: 'act', inputSchema };
const LAYER = { ir: { tools: [tool] } };

function argumentsOf(words, { layers = [LAYER], enabled = true, isAttached = false } = {}) {
  const page = async () => ({ enabled, offered: [tool], warnings: [] });
  return callArguments({ layers: async () => layers, page }, 'act', { words, args: words }, isAttached);
}

test('a list may have one item or several, and anything else only one', async () => {
  expect(await argumentsOf({ ids: ['1'], note: ['a'] })).toEqual({ ids: ['1'], note: 'a' });
  expect(await argumentsOf({ ids: ['1', '2'] })).toEqual({ ids: ['1', '2'] });
  await expect(argumentsOf({ note: ['a', 'b'] })).rejects.toThrow(
    /^--param note is given twice, and is not a list$/,
  );
});

test.for([[['1']], [['1', '2']], [['[1,2]']]])(
  "a page's own tool gets %j as a list of numbers",
  async ([ids]) => {
    const args = typedArgs(await argumentsOf({ ids }, { layers: [] }), tool);
    expect(args).toEqual({ ids: JSON.parse(`[${ids}]`).flat() });
  },
);

test('no file is read for a tool that the page could be answering for', async () => {
  const photo = [import.meta.filename];
  const withoutTool = { ir: { tools: [] } };
  expect(await argumentsOf({ photo }, { layers: [withoutTool, LAYER] })).toEqual({ photo: photo[0] });
  await expect(argumentsOf({ photo }, { enabled: false })).rejects.toThrow('not enabled');
  await expect(argumentsOf({ photo }, { layers: [LAYER, LAYER], isAttached: true })).rejects.toThrow(
    '--layer',
  );
});

test.each(['', '='])(
  'a key in base64 that lacks its name is not quoted, with %j left over',
  async (padding) => {
    await expect(argumentsOf({ U0VDUkVU: [padding] })).rejects.toThrow(
      /^each --param must be written name=value \(act takes ids, note, photo\)$/,
    );
    expect(await argumentsOf({ note: [padding] })).toEqual({ note: padding });
  },
);
