import { MASK } from '../../src/ir/secrets';
import { callTool } from '../support/agent';
import { layerOf } from '../support/layer';
import { expect, openSourceView, overlayBoxes, showPane, test } from './support';

const STRICT = {
  'content-security-policy':
    "default-src 'none'; style-src 'self'; img-src 'self'; frame-src 'self'; require-trusted-types-for 'script'",
};

/** The query console, on a strict page that hides whatever it does not know. */
async function openOverlay({ extension, page, serve }) {
  const site = {
    '/': `<!doctype html><link rel="stylesheet" href="/page.css">
      <iframe src="/frame"></iframe>
      <div><template shadowrootmode="closed"><p>In a closed root</p></template></div>
      <dialog><form method="dialog"><button>OK</button></form></dialog>`,
    '/frame': '<!doctype html><h1>In a frame</h1>',
    '/page.css': `body { height: 3000px } iframe { margin: 80px; border: 7px solid; padding: 5px }
      [popover], :not(:defined) { display: none !important } dialog { background: white; padding: 40px }`,
  };
  const origin = await serve(site, STRICT);
  const components = { Heading: 'h1', Shadowed: 'p', Ok: 'dialog button' };
  await extension.enable(
    layerOf({ components, tools: [{ name: 'ok', steps: [{ click: { query: 'Ok' } }] }] }),
    origin,
  );
  await page.goto(origin);
  const html = () => page.evaluate(() => document.documentElement.outerHTML);
  const before = await html();
  await page.evaluate(() => {
    window.blocked = [];
    addEventListener('securitypolicyviolation', ({ blockedURI }) => window.blocked.push(blockedURI));
  });
  const { panel, devtools } = await openSourceView(extension, page);
  await showPane(panel, 'Query');
  const ask = (query) => panel.getByRole('textbox', { name: 'Query' }).fill(query);
  const boxes = expect.poll(() => overlayBoxes(extension, page));

  return { panel, devtools, ask, boxes, html, before };
}

test('the overlay finds its way into frames and closed roots, and follows scrolling', async ({
  extension,
  page,
  serve,
}) => {
  const { ask, boxes } = await openOverlay({ extension, page, serve });
  const heading = page.frameLocator('iframe').locator('h1');
  await ask('Heading');
  await boxes.toEqual([{ label: 'Heading', ...(await heading.boundingBox()) }]);
  await page.evaluate(() => scrollTo(0, 50));
  await boxes.toEqual([{ label: 'Heading', ...(await heading.boundingBox()) }]);
  await ask('Shadowed');
  await boxes.toMatchObject([{ label: 'Shadowed' }]);
});

test('the overlay shows above a modal dialog that opens later, and takes no hit', async ({
  extension,
  page,
  serve,
}) => {
  const { panel, ask, boxes } = await openOverlay({ extension, page, serve });
  await ask('Ok');
  await expect(panel.locator('.source-query-status')).toHaveText('1 match, 1 hidden.');
  await page.evaluate(() => document.querySelector('dialog').showModal());
  await boxes.toMatchObject([{ label: 'Ok' }]);
  const { x, y } = await page.locator('button').boundingBox();
  const pixel = (left, top) =>
    page.screenshot({ caret: 'initial', clip: { x: left, y: top, width: 1, height: 1 } });
  const [onLabel, onDialog] = [await pixel(x + 1, y - 12), await pixel(x - 20, y - 12)];
  expect(onLabel.equals(onDialog)).toBe(false);
  expect(await callTool(page, 'ok')).toEqual({ ok: true });
  await expect(page.locator('dialog')).toBeHidden();
});

test('the overlay leaves nothing behind when DevTools closes', async ({ extension, page, serve }) => {
  const { panel, devtools, ask, boxes, html, before } = await openOverlay({ extension, page, serve });
  // DevTools closes before it has heard that anything was drawn.
  await panel.locator('body').evaluate(() => {
    const { sendMessage } = chrome.tabs;
    chrome.tabs.sendMessage = (tabId, request, options) =>
      sendMessage(tabId, request, options).then((reply) =>
        reply && request.command === 'highlight' ? new Promise(() => {}) : reply,
      );
  });
  await ask('Shadowed');
  await boxes.toHaveLength(1);
  await devtools.close();
  await expect.poll(html).toBe(before);
  // DevTools asks every local site for this file.
  const blocked = await page.evaluate(() => window.blocked);
  expect(blocked.filter((url) => !url.endsWith('com.chrome.devtools.json'))).toEqual([]);
});

test('a capture holds the page, and nothing typed or private', async ({ extension, page, serve }) => {
  const origin = await serve({
    '/': `<!doctype html><title>Account</title>
      <h1 aria-label="Heading">Hello <b>there</b></h1>
      <form><input name="children"><input type="password" id="pw">
        <label>Card number <input id="n1"></label> <output></output>
        <input type="hidden" name="state" value="hidden-3141"><textarea name="api_key">default-2718</textarea>
        <select autocomplete="cc-exp"><option>01<option selected>02</select><input type="checkbox" checked></form>
      <a href="/next?page=2&token=link-1618">Next</a>
      <section>Balance: <span class="amount user-1414" data-testid="balance" title="title-1732">sum-2236</span>
        <aside data-testid="notes"><p>note-2645</p><iframe srcdoc="<p>framed-2828</p>"></iframe></aside></section>
      <p hidden>Hidden<script>"script-3316"</script></p>
      <div><template shadowrootmode="closed"><em>Shadow</em></template></div><iframe srcdoc="<u>Framed</u>"></iframe>
      <script>
        // As frameworks do, copy what is typed into the markup.
        addEventListener('input', ({ target }) => {
          target.setAttribute('value', target.value);
          if (target.id === 'n1') document.querySelector('output').textContent = 'Pay with ' + target.value;
        });
      </script>`,
  });
  const components = {
    Balance: { selector: '.amount[data-testid=balance]', privacy: 'mask' },
    Notes: { selector: '[data-testid=notes]', privacy: 'block' },
  };
  const layerId = await extension.enable(
    layerOf({ components, tools: [{ name: 'wait', steps: [{ wait_for: { query: 'Balance' } }] }] }),
    origin,
  );
  await page.goto(`${origin}/?tab=1&access_token=url-3605`);
  await page.fill('[name=children]', 'typed-3872');
  await page.fill('#pw', 'password-4123');
  await page.fill('#n1', '4242 4242 4242 4242');

  const { url, tree } = await extension.commands.capturePage(await extension.tabId(page), layerId);
  expect(JSON.stringify({ url, tree }).match(/[a-z]+-\d{4}|4242/g)).toBeNull();
  expect(url).toBe(`${origin}/?tab=1&access_token=${MASK}`);
  const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
  const all = (tag) => flatten(tree).filter((node) => node.element.tag === tag);
  expect(all('h1')).toMatchObject([{ name: 'Heading', text: 'Hello there', rawText: 'Hello' }]);
  expect(all('input').map(({ value }) => value)).toEqual([MASK, undefined, undefined, MASK, 'on']);
  expect(all('input').at(-1).state.checked).toBe('true');
  expect(all('option').map(({ state }) => state)).toEqual([undefined, undefined]);
  expect(all('section')[0].text).toBe('Balance:');
  expect(all('span')[0].element).toMatchObject({ classes: ['amount'], attrs: { 'data-testid': 'balance' } });
  expect(all('p').at(-1)).toMatchObject({ text: 'Hidden', isVisible: false });
  expect([all('em')[0].text, all('u')[0].text]).toEqual(['Shadow', 'Framed']);
  expect(all('iframe').at(-1).children[0].frameUrl).toBe('about:srcdoc');
  expect(all('script')).toEqual([]);
});
