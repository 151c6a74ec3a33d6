/** A small single-page app and its layer, for tests of what happens around a run. */
import { layerOf } from '../support/layer';

export const counterPage = (head = '') => `<!doctype html>${head}<title>Counter</title>
  <output id="count">0</output>
  <button id="add" onclick="count.value++; window.trusted = event.isTrusted">Add</button>
  <button id="leave" onclick="history.pushState(null, '', '/b'); setTimeout(() => count.value = 'left', 50)">Leave</button>`;

const count = { value: { query: 'Count', property: 'text' } };

export const counterLayer = ({ name = 'counter', description = 'Adds one.' } = {}) =>
  layerOf({
    name,
    views: [
      { name: 'A', route: '/' },
      { name: 'B', route: '/b' },
      { name: 'Tab', route: '/#/tab/:id' },
    ],
    components: {
      Count: { selector: '#count', properties: [{ name: 'text', extract: 'text' }] },
      Add: '#add',
      Leave: '#leave',
      Late: '#late',
    },
    tools: [
      { name: 'add', description, steps: [{ click: { query: 'Add' } }], returns: count },
      {
        name: 'leave',
        ensure_view: 'A',
        steps: [{ click: { query: 'Leave' } }, { wait_for: { query: 'Count[text=left]' } }],
        returns: count,
      },
      { name: 'on_b', ensure_view: 'B', returns: count },
      { name: 'on_tab', ensure_view: 'Tab', returns: count },
      {
        name: 'slow',
        steps: [{ wait_for: { query: 'Late', timeout_ms: 60_000 } }, { click: { query: 'Add' } }],
        returns: count,
      },
    ],
  });

export const HOME_TOOLS = ['add', 'leave', 'slow'];

export const showLate = (page) =>
  page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<p id="late">late</p>'));

/** Collects the page's uncaught errors, those of content scripts included. */
export async function watchErrors(page) {
  const errors = [];
  const session = await page.context().newCDPSession(page);
  session.on('Runtime.exceptionThrown', ({ exceptionDetails }) =>
    errors.push(exceptionDetails.exception?.description ?? exceptionDetails.text),
  );
  await session.send('Runtime.enable');
  return errors;
}
