import { text } from 'node:stream/consumers';
import { expect, SLOW, test, type } from './site';

const refusal = (message) => ({ ok: false, message });

/** A site of one form. `answer(fields)` gives the HTML that goes above it after a post, or an address to go to. */
function formSite(form, answer) {
  return async (request, response) => {
    const fields = Object.fromEntries(new URLSearchParams(await text(request)));
    const reply = request.method === 'POST' ? answer(fields) : '';
    if (reply.startsWith('/')) return response.writeHead(303, { location: reply }).end();
    const body = request.url === '/' ? `${reply}<form method="post">${form}</form>` : '<h1>Welcome</h1>';
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html>${body}`);
  };
}

const BERTH = '<label>Berth <input name="berth"></label><button>Release</button>';

async function release(page, berth) {
  await type(page.getByLabel('Berth'), berth);
  await page.getByRole('button').click();
  await page.getByRole('alert').waitFor();
}

const flashed = ({ berth }) =>
  berth === 'A1'
    ? '<p role="alert" class="flash flash-error">The lifeboat keeps its berth.</p>'
    : `<p role="alert" class="flash flash-success">${berth} is free.</p>`;

test("a refusal that was never recorded fails the tool, in the page's words", async ({ open, page }) => {
  const ui = await open(formSite(BERTH, flashed));
  await ui.record(() => release(page, 'B2'));
  await ui.keep();
  expect(await ui.call('release', { berth: 'A1' })).toMatchObject(refusal('The lifeboat keeps its berth.'));
  expect(await ui.call('release', { berth: 'C3' })).toEqual({ ok: true });
});

test('a recording that the page refused says so', SLOW, async ({ open, page }) => {
  const ui = await open(formSite(BERTH, flashed));
  await ui.record(() => release(page, 'A1'));
  await expect(ui.tested).toHaveText([/The page said “The lifeboat keeps its berth.”/]);
});

test('what looks like an error after a success fails nothing', SLOW, async ({ open, page }) => {
  const ui = await open(formSite(`${BERTH}<p class="error-help">Report errors to the office.</p>`, flashed));
  await ui.record(() => release(page, 'B2'));
  await ui.keep();
  expect(await ui.call('release', { berth: 'C3' })).toEqual({ ok: true });
});

test(
  'a region that says yes and no alike is told by its words, and a refusal can be picked',
  SLOW,
  async ({ open, page }) => {
    const said = ({ berth }) =>
      `<p role="alert">${berth === 'A1' ? 'That berth is reserved' : `Released ${berth} today`}</p>`;
    const ui = await open(formSite(BERTH, said));
    await ui.record(() => release(page, 'B2'));
    await release(page, 'A1');
    await expect(page.getByRole('alert')).toContainText('reserved');
    await ui.pick(page.getByRole('alert'), 'Pick a refusal');
    const [{ steps }] = await ui.keep();
    expect(steps.at(-1)).toEqual({ wait_for: { query: 'Alert[text*="Released"]' } });
    expect(await ui.call('release', { berth: 'C3' })).toEqual({ ok: true });
    expect(await ui.call('release', { berth: 'A1' })).toMatchObject(refusal('That berth is reserved'));
  },
);

const signInForm = (user = '', phrase = '') =>
  `<label>User <input name="user" value="${user}"></label>
   <label>Phrase <input name="phrase" type="password" value="${phrase}"></label><button>Sign in</button>`;
const admit = ({ phrase }) => (phrase === 'high-tide' ? '/home' : '<p class="error">Not known here.</p>');

async function expectCleanSignIn(ui, page) {
  const [tool, ...others] = await ui.keep();
  expect(others).toEqual([]);
  expect(tool.params).toMatchObject([{ name: 'user' }, { name: 'phrase', secret: true }]);
  expect(tool.steps.flatMap(Object.keys)).toEqual(['fill', 'fill', 'click', 'wait_for']);
  await page.goto(ui.origin);
  expect(await ui.call('sign_in', { user: 'lev', phrase: 'low-tide' })).toMatchObject(
    refusal('Not known here.'),
  );
  expect(await ui.call('sign_in', { user: 'lev', phrase: 'high-tide' })).toMatchObject({ ok: true });
}

test('a sign-in whose fields were already filled still asks for them', SLOW, async ({ open, page }) => {
  const ui = await open(formSite(signInForm('ines', 'high-tide'), admit));
  const messages = await ui.overhear();
  await ui.record(async () => {
    await page.getByRole('button').click();
    await page.getByText('Welcome').waitFor();
  });
  expect(await messages()).not.toContain('high-tide');
  await expectCleanSignIn(ui, page);
});

test('a wrong try is left out of a sign-in', SLOW, async ({ open, page }) => {
  const ui = await open(formSite(signInForm(), admit));
  await ui.record(async () => {
    for (const [phrase, answer] of [
      ['low-tide', 'Not known'],
      ['high-tide', 'Welcome'],
    ]) {
      await type(page.getByLabel('User'), 'ines');
      await type(page.getByLabel('Phrase'), phrase);
      await page.getByRole('button').click();
      await page.getByText(answer).waitFor();
    }
  });
  await expectCleanSignIn(ui, page);
});
