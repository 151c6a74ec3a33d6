import { expectAccessible } from '../panel/axe';
import { openPopup } from '../panel/panel';
import { callTool } from '../support/agent';
import { layerOf } from '../support/layer';
import { expect, test as base } from '../support/test';
import { approvalWindow, approvalWindows, closes, press } from './approval-window';

const PAGE = `<input type="password"><button onclick="document.querySelector('p').append('x')">Erase</button><p>erased:</p>`;

const layer = () =>
  layerOf({
    components: { Pin: 'input', Erase: 'button' },
    tools: [
      {
        name: 'erase',
        description: 'Erase an account.',
        effect: 'destructive',
        params: ['account', 'pin'].map((name) => ({
          name,
          type: 'string',
          required: true,
          description: name,
        })),
        steps: [{ fill: { query: 'Pin', value: '{{pin}}' } }, { click: { query: 'Erase' } }],
      },
    ],
  });

const ARGS = { account: '<b>Savings</b>', pin: '4711' };
const refusal = (why) => ({
  ok: false,
  message: expect.stringContaining(`${why}. Nothing was done.`),
  url: expect.any(String),
});

const test = base.extend({
  site: async ({ extension, page, serve }, use) => {
    const origin = await serve({ '*': PAGE });
    const layerId = await extension.enable(layer(), origin);
    await page.goto(origin);
    await use({
      origin,
      layerId,
      erase: (args = ARGS) => callTool(page, 'erase', args),
      erased: page.locator('p'),
    });
  },
});

test("a page's call of a destructive tool shows what it would do, and runs once allowed", async ({
  extension,
  site,
}) => {
  const call = site.erase();
  const window = await approvalWindow(extension);
  await expect(window.getByRole('heading', { level: 1 })).toHaveText('Allow erase?');
  await expect(window.getByRole('definition')).toHaveText([
    site.origin,
    'The page, or an agent in it',
    'Erase an account.',
    '<b>Savings</b>',
    '••••••',
  ]);
  await expect(window.getByRole('button', { name: 'Refuse' })).toBeFocused();
  await expect(site.erased).toHaveText('erased:');
  await press(window, 'Allow');
  expect(await call).toEqual({ ok: true });
  await expect(site.erased).toHaveText('erased:x');
});

test('anything but approval refuses', async ({ extension, page, site }) => {
  const ways = [
    [(window) => press(window, 'Refuse'), 'the user refused'],
    [(window) => closes(window, window.keyboard.press('Escape')), 'the user refused'],
    [(window) => window.close(), 'the user refused'],
    [
      (window) =>
        closes(
          window,
          page.evaluate(() => history.pushState(null, '', '/other')),
        ),
      'the page changed before the user answered',
    ],
  ];
  for (const [refuse, why] of ways) {
    const call = site.erase();
    await refuse(await approvalWindow(extension));
    expect(await call).toEqual(refusal(why));
  }
  await expect(site.erased).toHaveText('erased:');
});

test('a tool that is turned off while the window is open does not run', async ({ extension, site }) => {
  const call = site.erase();
  const window = await approvalWindow(extension);
  await extension.commands.setReadOnly(site.origin, true);
  await press(window, 'Allow');
  expect(await call).toMatchObject({ ok: false, message: 'erase is not offered on this page' });
  await expect(site.erased).toHaveText('erased:');
});

test('nobody is asked about bad arguments, or about a call from the panel', async ({
  extension,
  page,
  site,
}) => {
  expect(await site.erase({ pin: '1' })).toMatchObject({
    ok: false,
    message: expect.stringContaining('account'),
  });
  expect(await extension.call(page, 'erase', ARGS, { caller: 'panel' })).toEqual({ ok: true });
  expect(approvalWindows(extension)).toEqual([]);
});

test(
  'a tool is allowed for good on one site, until the popup takes that back',
  { tag: '@slow' },
  async ({ extension, page, serve, site }) => {
    const calls = [site.erase(), site.erase()];
    const window = await approvalWindow(extension);
    await expect(window.getByRole('button', { name: 'Allow' })).toBeEnabled();
    for (const colorScheme of ['light', 'dark']) {
      await window.emulateMedia({ colorScheme });
      await expectAccessible(window, `the approval window, ${colorScheme}`);
    }
    await window.getByRole('checkbox', { name: 'Always allow' }).check();
    await press(window, 'Allow');
    expect(await Promise.all(calls)).toEqual([{ ok: true }, { ok: true }]);

    async function expectToBeAsked(tab) {
      const call = callTool(tab, 'erase', ARGS);
      await press(await approvalWindow(extension), 'Refuse');
      expect(await call).toEqual(refusal('the user refused'));
    }
    const other = await extension.context.newPage();
    const otherOrigin = await serve({ '*': PAGE });
    await extension.commands.setEnabled(site.layerId, otherOrigin, true);
    await other.goto(otherOrigin);
    await expectToBeAsked(other);

    const popup = await openPopup(extension, page);
    await popup.getByRole('button', { name: 'Ask again before erase' }).click();
    await expect(popup.getByText('Always allowed')).toBeHidden();
    await expectToBeAsked(page);
  },
);
