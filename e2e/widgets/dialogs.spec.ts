import { expect } from '../support/test';
import { scene, test, VIAS } from './support/stage';
import { click, fill, press } from './support/steps';

const asks = (question) => `<button onclick="state.answer = ${question} ?? 'none'">Delete</button>`;

for (const [question, dialog, answer] of [
  [`confirm('Sure?')`, 'accept', true],
  [`confirm('Sure?')`, 'dismiss', false],
  [`prompt('Name?', 'Untitled')`, 'accept', 'Untitled'],
  [`alert('Done')`, 'accept', 'none'],
]) {
  scene(`${question} with dialog: ${dialog}`, {
    html: asks(question),
    steps: [click('button', { dialog })],
    state: { answer },
  });
}

scene('dialogs that a fill and a key open', {
  html: `<input onchange="state.changed = confirm('Change?')" onkeydown="if (event.key === 'Enter') state.sent = confirm('Send?')">`,
  steps: [fill('input', 'new', { dialog: 'accept' }), press('Enter', { dialog: 'dismiss' })],
  state: { changed: true, sent: false },
});

scene('a dialog that opens a moment after the click', {
  html: `<button onclick="setTimeout(() => (state.answer = confirm('Sure?')), 20)">Delete</button>`,
  steps: [click('button', { dialog: 'accept' })],
  state: { answer: true },
});

scene('with nobody to answer, a dialog fails the step and is quoted', {
  html: asks(`confirm('Delete everything?')`),
  steps: [click('button')],
  fails: /^step 1 .*Delete everything\?/,
  state: { answer: false },
});

test("a step's answer is not given to a dialog that the person opens later", async ({ stage }) => {
  await stage.set({ html: asks(`confirm('Sure?')`), steps: [click('button', { dialog: 'accept' })] });
  for (const via of VIAS) {
    await stage.open(via);
    await stage.call(via);
    stage.page.once('dialog', (dialog) => dialog.dismiss());
    await stage.page.click('button');
    expect(await stage.state()).toEqual({ answer: false });
  }
});
