/** An older kind of app, whose markup marks little: what is mapped, proposed and suggested there. */
import { expect } from '../cli/test';
import { test } from './client';
import { refAfter } from './shelf';

const USERS = ['ada', 'bob', 'cy'];
const PAGE = `<!doctype html><div id="usertools"><a href="/out">Leave</a> <input name="q" aria-label="Search"></div>
  <ul class="hits">${USERS.map((name) => `<li><a href="/${name}">Page of ${name}</a><p class="snippet">Tea is <strong class="search_hit">brewed</strong> by ${name}.</p>`).join('')}</ul>
  <table id="users"><thead><tr><th><th>User</thead>
    ${USERS.map((name) => `<tr><td><input type="checkbox" name="delete[${name}]"><td>${name}`).join('')}</table>
  <form><button id="purge" name="done">Purge</button></form>
  <script>if (location.search) document.write('<div class="success">Purged without fault</div>')</script>`;

const GONE = `components: [{ name: UserField, selector: '#add_userid' }]`;

test('a page that marks little is still mapped whole, and no selector is guessed for what is gone', async ({
  author,
  box,
  serve,
}) => {
  const client = await author(await serve({ '/': PAGE }));
  const outline = await client.say('snapshot');
  expect(await client.say('map', { refs: [refAfter(outline, 'row')] })).toContain(
    'snippet="Tea is brewed by ada."',
  );
  const tick = await client.say('map', { refs: [`${refAfter(outline, '"delete[bob]"')}=Tick`] });
  expect(tick).toContain('User[user="bob"] Tick');
  expect(await client.say('query', { query: 'User Tick' })).toMatch(/^3 matches/);

  const purged = await client.say('try', { steps: [`click ${refAfter(outline, '"Purge"')}`] });
  expect(purged).toMatch(/wait_for: .*Purged without fault.* # a guess/);

  await client.say('write_file', { path: '.sightmap/gone.yaml', text: GONE });
  await client.say('write_tool', {
    yaml: 'name: add\ndescription: Add.\nsteps: [fill: { query: UserField }]',
  });
  expect(box.read('app/.sightkick/tools.yaml')).toContain('UserField');
  const report = await client.say('check');
  expect(report).toContain('UserField is #add_userid');
  expect(report).not.toContain('likeliest');
});

test('what opens a menu is a button, whatever its role, and no style class names a thing', async ({
  author,
  serve,
}) => {
  const client = await author(
    await serve({
      '/': `<!doctype html><div role="menu" tabindex="0" aria-haspopup="" aria-expanded="false">Sort<div hidden><div role="menuitem">Newest</div></div></div>
        <form><button class="tw-w-full muted">Sign in</button></form><button>Help</button>`,
    }),
  );
  const outline = await client.say('snapshot');
  expect(outline).toMatch(/buttons? "Sort" \w+ collapsed/);
  const mapped = await client.say('map', { refs: [refAfter(outline, '"Sign in"')] });
  expect(mapped).toContain('SignInButton');
  expect(mapped).not.toMatch(/tw-|muted/);
});
