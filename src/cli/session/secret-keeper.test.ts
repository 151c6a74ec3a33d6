import { expect, test, vi } from 'vitest';
import { MASK } from '../../ir/secrets';
import { SecretKeeper } from './secret-keeper';

const TOOLS = [{ name: 'open', secrets: ['key'], inputSchema: { properties: { key: {}, query: {} } } }];

async function addressAfter(request, url, loadTools = async () => TOOLS) {
  const handlers = new SecretKeeper(loadTools).guard({
    call: async () => ({ envelope: { ok: true }, warnings: [] }),
    page: async () => ({ url }),
  });
  await handlers.call({ tool: 'open', ...request });
  return (await handlers.page()).url.replaceAll(MASK, '*');
}

test("an address loses a call's secrets, however the browser encoded them, and keeps its other arguments", async () => {
  const key = "it's (é)/1+1";
  const { href } = new URL(
    `http://a.test/r/${encodeURIComponent(key)}?k=${encodeURIComponent(key)}&q=kettle`,
  );
  expect(await addressAfter({ args: { key, query: 'kettle' } }, href)).toBe('http://a.test/r/*?k=*&q=kettle');
});

test('an argument is secret if its caller says so, or if the layer cannot say', async () => {
  const request = { args: { query: 'test' } };
  expect(await addressAfter({ ...request, secrets: ['query'] }, 'http://a.test/test')).toBe(
    'http://a.test/*',
  );
  const broken = () => Promise.reject(new Error('gone'));
  expect(await addressAfter(request, 'http://a.test/test', broken)).toBe('http://a.test/*');
});

test('a key that is named like a secret is masked, with no call and no compile', async () => {
  const loadTools = vi.fn();
  expect(await addressAfter({ args: {} }, 'http://a.test/?token=x&n=1', loadTools)).toBe(
    'http://a.test/?token=*&n=1',
  );
  expect(loadTools).not.toHaveBeenCalled();
});

test('what the caller marks is masked in the result, the warnings and an error', async () => {
  const request = { tool: 'open', args: { user: 'admin' }, secrets: ['user'] };
  const guidance = [{ tool: 'admin', when: 'now' }];
  const answer = { envelope: { ok: true, value: 'Hi admin', guidance }, warnings: ['Bye admin'] };
  const callWith = (call) => new SecretKeeper(async () => TOOLS).guard({ call }).call(request);
  expect(await callWith(async () => answer)).toEqual({
    envelope: { ok: true, value: `Hi ${MASK}`, guidance },
    warnings: [`Bye ${MASK}`],
  });
  await expect(callWith(() => Promise.reject(new Error('no admin')))).rejects.toThrow(`no ${MASK}`);
});

test('what was marked stays masked in later results, and a mask is never written back', async () => {
  const answer = { envelope: { ok: true, value: 'Key: sk-81b2f0, by ada' }, warnings: [] };
  const { call } = new SecretKeeper(async () => TOOLS).guard({ call: async () => answer });
  await call({ tool: 'open', args: { key: 'sk-81b2f0', user: 'ada' }, secrets: ['key', 'user'] });
  for (let query = 0; query < 300; query++) await call({ tool: 'open', args: { query } });
  const { value } = (await call({ tool: 'read', args: {} })).envelope;
  expect(value).toBe(`Key: ${MASK}, by ada`);
  expect(await call({ tool: 'read', args: {}, seesEarlierSecrets: true })).toEqual(answer);
  await expect(call({ tool: 'write', args: { value } })).rejects.toThrow('not its real value');
});

test('a marked PIN stays masked in a later result that names it', async () => {
  const answer = { envelope: { ok: true, items: [{ pin: '4821', owner: 'ada' }] }, warnings: [] };
  const { call } = new SecretKeeper(async () => TOOLS).guard({ call: async () => answer });
  await call({ tool: 'open', args: { key: '4821' }, secrets: ['key'] });
  expect((await call({ tool: 'read', args: {} })).envelope.items).toEqual([{ pin: MASK, owner: 'ada' }]);
});
