import { expectAccessible } from '../panel/axe';
import { callTool, toolNames } from '../support/agent';
import { expect, test } from '../support/test';
import { openBuild, type } from './build';

const FORM = `<!doctype html><h1>Contact</h1>
  <form>
    <div class="field"><label for="subject">Subject</label><input id="subject"></div>
    <div class="field"><label for="copies">Copies</label><input id="copies" type="number"></div>
    <fieldset><legend>Priority</legend>
      <label><input type="radio" name="priority" value="0" checked> Low</label>
      <label><input type="radio" name="priority" value="1"> High</label>
    </fieldset>
    <label><input type="checkbox" name="reply"> Reply wanted</label>
    <button type="button" class="help">Help</button>
    <button>Send message</button>
  </form>
  <p role="status" style="min-height: 1em"></p>
  <script>
    sent = [];
    const form = document.forms[0];
    form.onsubmit = (event) => {
      event.preventDefault();
      const message = [subject.value, copies.value, form.priority.value, form.reply.checked];
      setTimeout(() => {
        sent.push(message);
        document.querySelector('p').textContent = 'Sent as number ' + sent.length;
      }, 300);
    };
  </script>`;

test('a recording is edited and tried, by keyboard too, before it is kept', async ({
  extension,
  page,
  serve,
}) => {
  await page.goto(await serve({ '*': FORM }));
  let ui = await openBuild(extension, page, { width: 480, height: 700 });
  await ui.newLayer();
  const before = await ui.files();

  await ui.button('Record').press('Enter');
  await expect(ui.view.getByRole('status')).toHaveText('Recording');
  await type(page.getByLabel('Subject'), 'Helo');
  await type(page.getByLabel('Copies'), '2');
  await type(page.getByLabel('Subject'), 'Hello {{you}}');
  await page.getByText('High').click();
  await page.getByText('Reply wanted').click();
  await page.getByRole('button', { name: 'Help' }).click();
  await page.getByRole('heading').dblclick();
  await page.getByRole('button', { name: 'Send message' }).press('Enter');
  await expect(page.getByRole('status')).toHaveText('Sent as number 1');
  await expect(ui.recorded.last()).toContainText('click Button[label="Send message"]');
  await expect(ui.recorded.filter({ hasText: 'double' })).toHaveAttribute('data-kept', 'false');
  await expectAccessible(ui.panel, 'while recording');
  await expect(ui.button('Stop')).toBeFocused();
  await ui.devtools.keyboard.press('Enter');
  await expect(ui.button('Keep')).toBeFocused();

  await test.step('a click is removed, a value fixed, and names changed', async () => {
    await expect(ui.view.getByLabel('Tool name')).toHaveValue('send_message');
    await expect(ui.view.getByRole('checkbox', { name: /Status says/ })).toBeChecked();
    await ui.button('Remove click Help').click();
    await ui.button('Always use “2”').click();
    await expect(ui.button(/Always use “Hello/)).toHaveCount(0);
    await ui.view.getByLabel('Name of the param subject').fill('topic');
    await ui.view.getByLabel('Tool name').fill('contact us');
    await ui.devtools.keyboard.press('Enter');
    await expect(ui.yaml).toContainText('name: contact_us');
    await expect(ui.yaml).not.toContainText('Help');
  });

  await test.step('trying runs it, and keeps nothing', async () => {
    await page.reload();
    await ui.button('Try it').click();
    await expect(ui.field('topic')).toHaveValue('Hello {{you}}');
    await ui.fill({ topic: 'Trial', priority: 'Low' });
    await ui.button('Try').click();
    await expect(ui.outcome).toHaveText('OK');
    expect(await page.evaluate(() => window.sent)).toEqual([['Trial', '2', '0', true]]);
    await expect.poll(() => toolNames(page)).toEqual([]);
    await expect.poll(async () => (await extension.commands.readLibrary()).layers).toHaveLength(1);
    expect(await ui.files()).toEqual(before);
    await expectAccessible(ui.panel, 'a trial');
  });

  await test.step('closing DevTools, even during a trial, loses nothing and leaves nothing', async () => {
    const layers = async () => (await extension.commands.readLibrary()).layers;
    await page.locator('form').evaluate((form) => form.remove());
    await ui.button('Try').click();
    await expect(ui.outcome).toHaveText('Running');
    expect(await layers()).toHaveLength(1);
    await ui.devtools.close();
    await page.reload();
    ui = await openBuild(extension, page);
    await expect(ui.view.getByLabel('Tool name')).toHaveValue('contact_us');
  });

  const [tool] = await ui.keep();
  expect(await ui.panel.evaluate(() => chrome.storage.session.getKeys())).not.toContainEqual(
    expect.stringContaining(`recording:${new URL(page.url()).origin} `),
  );
  expect(tool.params).toMatchObject([
    { name: 'topic', type: 'string' },
    { name: 'priority', type: 'enum', values: ['Low', 'High'] },
    { name: 'reply_wanted', type: 'boolean' },
  ]);
  await page.reload();
  expect(await callTool(page, 'contact_us', { topic: 'Kept', priority: 'High' })).toEqual({ ok: true });
  expect(await page.evaluate(() => window.sent)).toEqual([['Kept', '2', '1', false]]);
});
