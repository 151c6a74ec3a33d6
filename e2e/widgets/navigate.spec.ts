import { scene } from './support/stage';
import { click, waitFor } from './support/steps';

const toSettings = (route = '/settings') => ({
  views: [{ name: 'Settings', route }],
  outlivesPage: true,
  // The first step marks this document, and the mark is lost if the page loads again.
  steps: [click('#mark'), { navigate: { view: 'Settings' } }, waitFor('h1', { text: '/settings' })],
});
const MARK = `<p id="mark" onclick="state.sameDocument = true">Mark</p>`;
const clientSide = { sameDocument: true, screen: '/settings' };

for (const router of ['reactRouter', 'tanStack', 'wouter', 'vueRouter']) {
  scene(`navigate with ${router}`, {
    ...toSettings(),
    app: `routers.${router}`,
    html: MARK,
    state: clientSide,
  });
}

for (const router of ['reactHashRouter', 'vueHashRouter']) {
  scene(`navigate with ${router}`, {
    ...toSettings('/#/settings'),
    app: `routers.${router}`,
    html: MARK,
    state: clientSide,
  });
}

const draw = `state.screen = document.querySelector('h1').textContent = '/settings'`;

scene('navigate with a router built on the Navigation API', {
  ...toSettings(),
  html: `${MARK}<h1>/</h1><script>navigation.onnavigate = (event) => event.intercept({ handler() { ${draw} } })</script>`,
  state: clientSide,
});

scene('navigate with a router that only handles its own links', {
  ...toSettings(),
  html: `${MARK}<h1>/</h1><a href="/settings" onclick="history.pushState(null, '', href); ${draw}; return false">Settings</a>`,
  state: clientSide,
});

const SETTINGS_PAGE = { '/settings': `<h1></h1><script>${draw}</script>` };

scene('navigate loads the page where there is no router', {
  ...toSettings(),
  html: MARK,
  pages: SETTINGS_PAGE,
  state: { screen: '/settings' },
});

scene('navigate does not follow a link that has the same address and another purpose', {
  ...toSettings(),
  html: `${MARK}<a href="/settings" onclick="return false">Delete account</a>`,
  pages: SETTINGS_PAGE,
  state: { screen: '/settings' },
});

scene('navigate is not fooled by a page that keeps changing and has no router', {
  ...toSettings(),
  html: `${MARK}<p id="clock"></p><script>setInterval(() => (clock.textContent = Date.now()), 5)</script>`,
  pages: SETTINGS_PAGE,
  state: { screen: '/settings' },
});

scene('navigate does nothing when already there', {
  ...toSettings(),
  path: '/settings?tab=2',
  html: `${MARK}<h1>/settings</h1><script>navigation.onnavigate = () => (state.navigated = true)</script>`,
  state: { sameDocument: true },
});

scene('navigate fails when the router sends it elsewhere', {
  ...toSettings(),
  html: `<h1>/</h1><script>onpopstate = () => { history.replaceState(null, '', '/login'); document.querySelector('h1').textContent = 'Sign in' }</script>`,
  steps: [{ navigate: { view: 'Settings', timeout_ms: 400 } }],
  fails: /\/login/,
});
