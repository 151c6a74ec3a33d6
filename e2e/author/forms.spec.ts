/** How forms are outlined and mapped, whatever their fields are named. */
import { expect } from '../cli/test';
import { HIDING_FIELDS } from '../support/hiding-names';
import { test } from './client';
import { refAfter } from './shelf';

const form = (content) => `<form class="box">${HIDING_FIELDS}${content}</form>`;

const PAGE = `<!doctype html>
  <main>${['Ada', 'Bob', 'Cy'].map((name) => form(`<b>${name}</b> <button type="button">Remove</button>`)).join('')}</main>
  <div>${['Sign in', 'Sign up'].map((words) => form(`<b>Account</b> <button type="button">${words}</button>`)).join('')}</div>
  <script>onclick = ({ target }) => target.insertAdjacentHTML('afterend', '<div role="status">Welcome</div>')</script>`;

test('forms with the same controls are rows, and others are not', async ({ author, serve }) => {
  const client = await author(await serve({ '/': PAGE }));
  const outline = await client.say('snapshot');
  expect(outline).toMatch(/\n form \w+\n {2}"Bob" \w+\n {2}button "Remove"/);

  const signUp = refAfter(outline, '"Sign up"');
  expect(await client.say('map', { refs: [signUp] })).toMatch(/ is \w+\[label="Sign up"\]\n/);
  const remove = refAfter(outline.slice(outline.indexOf('"Bob"')), '"Remove"');
  expect(await client.say('map', { refs: [remove] })).toMatch(/ is \w+\[text="Bob"\] RemoveButton.*3 rows/s);
  expect(await client.say('try', { steps: [`click ${signUp}`] })).toMatch(/wait_for: .*Welcome/);
});
