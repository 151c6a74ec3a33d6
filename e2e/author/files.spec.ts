/** The commands that need no browser. */
import { expect, test } from '../cli/test';
import { commandsIn } from './shelf';

test('init and skills install overwrite nothing that someone wrote', async ({ box }) => {
  const { run, ok, json } = commandsIn(box, 'app');
  expect(await run('init')).toMatchObject({ code: 2, stderr: expect.stringContaining('--url') });
  const { created } = await json('init', '--url', 'https://ada:pw@shop.test/orders/17?tab=open&token=abc');
  expect(created).toEqual(['.sightkick/tools.yaml', '.sightmap/views/order.yaml']);
  expect(box.read(`app/${created[1]}`)).toMatch(/^# yaml-language-server: \$schema=.*corpus\.schema\.json\n/);
  expect(box.read(`app/${created[1]}`)).toContain('url: https://shop.test/orders/17?tab=open\n');
  expect((await json('build', '.')).ir.views).toEqual([{ name: 'Order', route: '/orders/:order_id' }]);
  expect(await json('init', '--url', 'https://other.test/')).toEqual({
    ok: true,
    created: [],
    kept: ['.sightkick', '.sightmap'],
  });
  expect(await json('snapshot')).toEqual({ ok: false, error: expect.stringContaining('sightkick open') });

  const [path] = (await json('skills', 'install')).written;
  box.write(`app/${path}`, box.read(`app/${path}`).replaceAll('\n', '\r\n'));
  await ok('skills', 'install', '--attach');
  box.write(`app/${path}`, `${box.read(`app/${path}`)}Mine.\n`);
  expect(await run('skills', 'install')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--force'),
  });
  expect(box.read(`app/${path}`)).toContain('Mine.');
});
