/** Chromium with no extension, driven over the bare protocol. It checks nothing, and waits only for what it needs. */
import { mkdtempSync } from 'node:fs';
import { launchBrowser } from '../../../src/cli/browser/launch';

const HELPERS = `
  const $ = (selector) => document.querySelector(selector);
  const set = (selector, value) => {
    $(selector).value = value;
    for (const type of ['input', 'change']) $(selector).dispatchEvent(new Event(type, { bubbles: true }));
  };
  const press = (selector) => {
    for (const type of ['mousedown', 'mouseup', 'click']) $(selector).dispatchEvent(new MouseEvent(type, { bubbles: true }));
  };`;

const whenLoadedAnd = (condition) => `new Promise((resolve) => {
  ${HELPERS}
  const look = () => {
    const found = document.readyState === 'complete' && (${condition});
    if (found) resolve(observer.disconnect() ?? String(found));
  };
  const observer = new MutationObserver(look);
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  addEventListener('load', look);
  look();
})`;

/** Resolves once `condition` holds on `url`. */
export async function openBare(box, url, condition) {
  const profile = mkdtempSync(box.path('bare-'));
  const { cdp, close } = await launchBrowser(box.env.SIGHTKICK_BROWSER, { headless: true }, profile);
  let page;
  while (!page) page = (await cdp.targets()).find(({ type }) => type === 'page');
  const session = await cdp.attach(page.targetId);
  /** A page load cuts the wait off, and it begins again in the next document. */
  const until = (condition) =>
    cdp.evaluate(session, whenLoadedAnd(condition)).catch((error) => {
      if (!/context|navigated/i.test(error.message)) throw error;
      return until(condition);
    });
  await cdp.send('Page.navigate', { url }, session);
  await until(condition);
  return { close, until, act: (script) => cdp.evaluate(session, `{ ${HELPERS} ${script}; 0 }`) };
}

export async function bareProtocol({ box, errand, url }) {
  const { close, until, act } = await openBare(box, url, `$('${errand.ready}')`);
  return {
    close,
    async perform(n) {
      for (const [script, condition] of errand.floor(n)) {
        await act(script);
        await until(condition);
      }
    },
  };
}
