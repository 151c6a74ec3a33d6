import { NAMES } from './choices';
import { VIAS } from './stage';
import { expect } from '../../support/test';

export const choose = (css, value, more = {}) => ({ choose: { css, value, ...more } });

const REMOTE = [...NAMES, 'Quince', 'Quince jam'];

function answerSearch(response, url) {
  const text = new URL(url, 'http://localhost').searchParams.get('q')?.toLowerCase();
  const found = text ? REMOTE.filter((name) => name.toLowerCase().includes(text)) : [];
  setTimeout(
    () => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(found)),
    100,
  );
}

const POPUP = '[aria-expanded=true], [role=listbox], [role=menu], [role=dialog], .flatpickr-calendar.open';

/**
 * Calls `choose` on one page several times over, in each of the `VIAS`. A call is its value and, if it must
 * fail, the message. The app's `state.value` must then be the last value that was taken.
 */
export async function chooseInTurn(stage, { css = '#it', calls, ...page }) {
  const params = [
    { name: 'value', type: 'string', description: 'What to choose.', list: Array.isArray(calls[0][0]) },
  ];
  const args = {};
  await stage.set({
    ...page,
    args,
    routes: { '/search': answerSearch },
    steps: [choose(css, '{{value}}')],
    tool: { params },
  });
  const sorted = (value) => (Array.isArray(value) ? value.toSorted() : value);
  for (const via of VIAS) {
    await stage.open(via);
    let held;
    for (const [value, fails] of calls) {
      args.value = value;
      const envelope = await stage.call(via);
      const call = `${via}, ${value}: ${envelope.message}`;
      expect(envelope, call).toMatchObject(
        fails ? { ok: false, message: expect.stringMatching(fails) } : { ok: true },
      );
      if (!fails) held = value;
      await expect
        .poll(async () => sorted((await stage.state()).value), { message: call, timeout: 3000 })
        .toEqual(sorted(held));

      await expect(stage.page.locator(POPUP).filter({ visible: true }), call).toHaveCount(0, {
        timeout: 3000,
      });
    }
  }
}
