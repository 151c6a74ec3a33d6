/** `sightkick snapshot`: beside its peers on pages of the real apps, and on very long pages. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { django } from '../apps/django/app';
import { nodeRed } from '../apps/node-red/app';
import { app as roundcube } from '../apps/roundcube/app';
import { startedFixture } from '../apps/support/errands';
import { app as wordpress } from '../apps/wordpress/app';
import { commandsIn, refAfter } from '../author/shelf';
import { expect, test } from '../cli/test';
import { interleave, report, timed } from './measure';
import { installPeers, startAgentBrowser, startPlaywrightMcp, tokensIn } from './peers/drivers';

const APPS = {
  Django: {
    app: django,
    user: ['librarian', 'quiet-please'],
    pages: { index: '/admin/', 'book list': '/admin/library/book/', 'book form': '/admin/library/book/add/' },
  },
  WordPress: {
    app: wordpress,
    user: ['ada', 'correct-horse'],
    pages: {
      dashboard: '/wp-admin/',
      'post list': '/wp-admin/edit.php',
      settings: '/wp-admin/options-general.php',
    },
  },
  Roundcube: {
    app: roundcube,
    user: ['ada', 'correct-horse'],
    pages: { 'mail list': '/?_task=mail', compose: '/?_task=mail&_action=compose' },
  },
  'Node-RED': { app: nodeRed, user: ['operator', 'keep-it-flowing'], pages: { editor: '/' } },
};

const SIZE = { width: 1440, height: 813 };
/** The peers do not wait for a page's scripts. */
const PEER_SETTLE_MS = 2000;
const CONTROL =
  /^\s*- '?(button|link|checkbox|radio|switch|tab|combobox|slider|spinbutton|textbox|searchbox|treeitem|menuitem\w*)\b(?: ("(?:\\.|[^"\\])*"))?/gm;

const signIn = ([name, password]) => `() => {
  const secret = document.querySelector('[type=password]');
  const fields = [...document.querySelectorAll('input:not([type=hidden])')];
  fields[fields.indexOf(secret) - 1].value = '${name}';
  secret.value = '${password}';
  setTimeout(() => secret.form.requestSubmit());
}`;

const gist = (text = '') => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const flat = (nodes) => nodes.flatMap((node) => [node, ...flat(node.children ?? [])]);

/** Pairs each control of a peer's with one of ours by its name. One with no name takes any that is left.
 * An item that wraps a control of its name is that control, and an empty one is a spacer. */
function lacking(peerText, nodes) {
  const ours = flat(nodes)
    .filter(({ role, states }) => role !== 'row' && role !== 'text' && states)
    .filter(
      ({ role }) => !/^(heading|img|nav|main|form|table|group|menu|frame|dialog|status|alert)$/.test(role),
    )
    .map(({ name, value }) => gist(name) || gist(value));
  const theirs = [...peerText.matchAll(CONTROL)]
    .map(([, role, name]) => ({ role, name, gist: gist(name) }))
    .filter(
      ({ role, gist }, at, all) =>
        !/^(menuitem|treeitem)$/.test(role) || (gist && gist !== all[at + 1]?.gist),
    );
  const take = (fits) => (control) => {
    const at = ours.findIndex((name) => fits(name, control.gist));
    return at < 0 || !ours.splice(at, 1);
  };
  const missing = theirs
    .filter(take((one, other) => other && one === other))
    .filter(take((one, other) => one && other && (one.includes(other) || other.includes(one))))
    .filter(take((_, other) => !other));
  return { count: theirs.length, missing: missing.map(({ role, name }) => `${role} ${name}`) };
}

for (const [title, { app, user, pages }] of Object.entries(APPS)) {
  test.extend({ started: startedFixture(app) })(
    `snapshots of ${title}`,
    async ({ box, started }, { outputDir }) => {
      await installPeers();
      const sightkick = commandsIn(box, 'app', { PASSWORD: user[1] });
      const playwright = await startPlaywrightMcp(box, `--viewport-size=${SIZE.width}x${SIZE.height}`);
      const agent = startAgentBrowser(box);
      async function peersOpen(url) {
        await Promise.all([playwright.call('browser_navigate', { url }), agent.run('open', url)]);
        await sleep(PEER_SETTLE_MS);
      }

      await sightkick.ok('init', '--url', started.url);
      const form = await sightkick.ok('open', '--headless');
      const steps = [
        `fill ${refAfter(form, 'textbox ')} = ${user[0]}`,
        `fill ${refAfter(form, ' password ')} = {{password}}`,
      ];
      await sightkick.ok('try', '--param-env', 'password=PASSWORD', ...steps, 'keypress Enter');
      await peersOpen(started.url);
      await agent.run('set', 'viewport', `${SIZE.width}`, `${SIZE.height}`);
      await playwright.call('browser_evaluate', { function: signIn(user) });
      await agent.run('eval', `(${signIn(user)})()`);
      await sleep(PEER_SETTLE_MS);

      mkdirSync(outputDir, { recursive: true });
      for (const [page, path] of Object.entries(pages)) {
        await Promise.all([
          peersOpen(new URL(path, started.url).href),
          sightkick.ok('open', path, '--quiet'),
        ]);
        const texts = {
          Sightkick: await sightkick.ok('snapshot'),
          'Playwright MCP': await playwright.call('browser_snapshot'),
          'agent-browser': await agent.run('snapshot', '-i'),
        };
        const { nodes } = await sightkick.json('snapshot', '--all');
        const cells = Object.entries(texts).map(([name, text]) => {
          expect(text, `${name} is signed in`).not.toMatch(/(textbox|password) "Password/);
          writeFileSync(`${outputDir}/${page} ${name}.txt`, text);
          const size = `${name} ${tokensIn(text)} tokens, ${Buffer.byteLength(text)} B`;
          if (name === 'Sightkick') return size;
          const { count, missing } = lacking(text, nodes);
          return `${size}, ${count - missing.length} of its ${count} controls kept ${missing.join(', ')}`.trim();
        });
        report(`${title}, ${page}`, {}, ...cells);
      }
      await Promise.all([playwright.close(), agent.close(), sightkick.ok('stop')]);
    },
  );
}

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('');
const result = (at) => `<li class="result"><h3><a href="/items/${at}">Result number ${at}</a></h3>
  <p>${'A sentence about what was found. '.repeat(6)}</p><span class="price">$${at}.00</span>
  <div class="tags"><a href="/tags/a">New</a> <a href="/tags/b">Sale</a></div><button>Add to cart</button><hr></li>`;
const site = (
  body,
) => `<!doctype html><title>Search</title><nav>${many(20, (at) => `<a href="/${at}">Section ${at}</a> `)}</nav>
  <form><input aria-label="Search"><button>Go</button></form>${body}`;

const LONG_PAGES = {
  '300 results': site(`<ol>${many(300, result)}</ol>`),
  '50,000 elements in a list': site(`<ol>${many(5000, result)}</ol>`),
  '50,000 elements that do not repeat': site(
    many(
      10_000,
      (at) =>
        `<div><label>Field ${at} <input name="f${at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}"></label><b>a</b><i>b</i></div>`,
    ),
  ),
};

for (const [title, html] of Object.entries(LONG_PAGES)) {
  test(`a snapshot of ${title}`, async ({ box, serve }) => {
    const sightkick = commandsIn(box, 'app');
    await sightkick.ok('init', '--url', await serve({ '/': html }));
    const outline = await sightkick.ok('open', '--headless');
    expect(outline).toContain('button "Go"');
    const snapshot = () => timed(async () => expect(await sightkick.ok('snapshot')).toBe(outline));
    const times = await interleave({ 'the command': snapshot }, { rounds: 7, warmUps: 1 });
    report(title, times, `${Buffer.byteLength(outline)} B`);
    await sightkick.ok('stop');
  });
}
