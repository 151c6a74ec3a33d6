/** Playwright makes every page visible and focused, and lets it open tabs. These tests undo that, as a user's browser would. */
import { launchExtension } from '../support/browser';
import { runtimeScript } from '../support/runtime';
import { expect } from '../support/test';
import { test as base } from './support/stage';
import { click, fill, layerWith, press } from './support/steps';

const UNTHROTTLING = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
];

const test = base.extend({
  extension: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const extension = await launchExtension({
        ignoreDefaultArgs: ['--disable-extensions', '--disable-popup-blocking', ...UNTHROTTLING],
      });
      await use(extension);
      await extension.close();
    },
    { scope: 'worker', timeout: 20_000 },
  ],
});

/** Only the session that turned the emulation on can turn it off, and that one is Playwright's own. */
async function stopEmulatingFocus(page) {
  const session = page._connection.toImpl(page).delegate._mainFrameSession._client;
  await session.send('Emulation.setFocusEmulationEnabled', { enabled: false });
}

/** Opens a scene, and then another tab in front of it. */
async function openHidden({ extension, stage }, scene) {
  await stage.set(scene);
  await stage.page.bringToFront();
  await stage.open();
  await stopEmulatingFocus(stage.page);
  await (await extension.serviceWorker()).evaluate(() => chrome.tabs.create({ url: 'about:blank' }));
  await expect.poll(() => stage.page.evaluate(() => document.hidden && !document.hasFocus())).toBe(true);
}

const pear = click('[role=option], [role=menuitem]', { text: 'Pear' });

const SCENES = {
  'commit on blur': { app: 'react.commitOnBlur', steps: [fill('input', 'new')], state: { saved: 'new' } },
  'commit on blur, by Tab': {
    app: 'react.commitOnBlur',
    steps: [fill('input', 'new'), press('Tab')],
    state: { saved: 'new' },
  },
  'a menu': { app: 'radix.menu', steps: [click('#open'), pear], state: { fruit: 'Pear' } },
  'an animated select': { app: 'mui.select', steps: [click('#open'), pear], state: { fruit: 'Pear' } },
  'a combobox': { app: 'mui.combobox', steps: [fill('input', 'Pe'), pear], state: { fruit: 'Pear' } },
  'a mask': {
    app: 'masks.inputmaskPhone',
    steps: [fill('input', '4155550123')],
    state: { value: '4155550123' },
  },
  Quill: { app: 'editors.quill', steps: [fill('.ql-editor', 'New')], state: { text: 'New' } },
  Slate: { app: 'slate.slate', steps: [fill('#root', 'New')], state: { text: 'New' } },
  Ace: { app: 'editors.ace', steps: [fill('#root', 'New')], state: { text: 'New' } },
  'React Aria': { app: 'aria.combobox', steps: [fill('input', 'Pe'), pear], state: { fruit: 'Pear' } },
  Shoelace: {
    app: 'shoelace.form',
    steps: [fill('sl-input', 'Ada'), click('sl-button')],
    state: { name: 'Ada', sent: 'Ada' },
  },
  Lexical: { app: 'editors.lexical', steps: [fill('#root', 'New')], state: { text: 'New' } },
  Tiptap: { app: 'editors.tiptap', steps: [fill('#root', 'New')], state: { text: 'New' } },
  CodeMirror: { app: 'editors.codeMirror', steps: [fill('#root', 'New')], state: { text: 'New' } },
  'a drawer that slides in, below the fold': {
    html: `<p style="margin-top: 3000px" onclick="go.animate({ translate: '600px' }, { duration: 100, fill: 'both' })">Open</p>
      <button id="go" style="position: fixed; top: 0; left: -500px" onclick="state.clicked = true">Go</button>`,
    steps: [click('p'), click('#go')],
    state: { clicked: true },
  },
};

for (const [title, scene] of Object.entries(SCENES)) {
  test(`a hidden tab: ${title}`, async ({ extension, stage }) => {
    await openHidden({ extension, stage }, scene);
    expect(await stage.call('webmcp')).toEqual({ ok: true });
    expect(await stage.state()).toEqual(scene.state);
  });
}

test('a hidden tab: a step that timed out does not click when the tab returns', async ({
  extension,
  stage,
}) => {
  const html = `<button id="go" disabled onclick="state.clicked = true">Go</button>
    <script>document.onvisibilitychange = () => (go.disabled = document.hidden)</script>`;
  await openHidden({ extension, stage }, { html, steps: [click('#go', { timeout_ms: 100 })] });
  expect(await stage.call('webmcp')).toMatchObject({
    ok: false,
    message: expect.stringContaining('disabled'),
  });
  await stage.page.bringToFront();
  await expect(stage.page.locator('#go')).toBeEnabled();
  await stage.page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestIdleCallback(resolve))),
  );
  expect(await stage.state()).toEqual({});
});

test('a link opens its new tab in spite of the pop-up blocker', async ({ extension, stage }) => {
  // Not called from the page, because Playwright's scripts count as a gesture.
  await stage.set({
    html: '<a href="/next" target="_blank">Next</a>',
    steps: [click('a')],
    outlivesPage: true,
  });
  await stage.open();
  expect(await stage.call('webmcp')).toEqual({ ok: true });
  await expect
    .poll(() => extension.context.pages().filter((page) => page.url().endsWith('/next')).length)
    .toBe(1);
});

test('a new tab that the pop-up blocker stops fails the step', async ({ stage }) => {
  await stage.set({
    html: `<button onclick="window.open('/next')">Next</button>`,
    steps: [click('button')],
    outlivesPage: true,
  });
  await stage.open();
  expect((await stage.call('webmcp')).message).toContain('blocked the new tab');
});

test('a link that the pop-up blocker stops fails the step in the standalone runtime', async ({
  extension,
  serve,
}) => {
  const page = await extension.context.newPage();
  const { ir } = layerWith({ steps: [click('a')] });
  const origin = await serve({
    '/runtime.js': runtimeScript(),
    '/': `<a href="/next" target="_blank">Next</a><script src="/runtime.js"></script>
      <script>__sightkick.load(${JSON.stringify(ir)}); __sightkick.call('act').then(({ message }) => console.info(message))</script>`,
  });
  const logged = page.waitForEvent('console', (line) => line.type() === 'info');
  await page.goto(origin);
  expect((await logged).text()).toContain('blocked the new tab');
  await page.close();
});

// Last, because the page counts as visible for as long as the debugger stays attached.
test('a hidden tab: real input', async ({ extension, stage }) => {
  const scene = SCENES['an animated select'];
  await openHidden({ extension, stage }, scene);
  expect(await stage.call('real')).toEqual({ ok: true });
  expect(await stage.state()).toEqual(scene.state);
});
