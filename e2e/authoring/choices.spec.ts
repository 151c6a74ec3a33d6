import { NAMES, SOLD_OUT } from '../widgets/support/choices';
import { appSite, expect, SLOW, test } from './site';

const chosen = (page) => page.evaluate(() => window.state.value);
const choices = ({ steps }) => steps.flatMap(Object.keys).filter((kind) => kind !== 'wait_for');

for (const app of [
  'choose-antd.select',
  'choose-mui.select',
  'choose-mui.combobox',
  'choose-select2.combobox',
  'choose-react-select.combobox',
]) {
  test(`a choice in ${app} is one step, which can be taken again`, SLOW, async ({ open, page }) => {
    const ui = await open(await appSite(app));
    await ui.record(async () => {
      await page.getByRole('combobox').first().click({ force: true });
      await page.getByText('Cherry').filter({ visible: true }).last().click();
      await expect.poll(() => chosen(page)).toBe('Cherry');
    });
    const [tool] = await ui.keep();
    expect(choices(tool)).toEqual(['choose']);
    const [{ name, values }] = tool.params;
    expect(values).toEqual(NAMES.filter((one) => one !== SOLD_OUT));
    for (const fruit of ['Apple', 'Pear']) {
      expect(await ui.call(tool.name, { [name]: fruit })).toEqual({ ok: true });
      expect(await chosen(page)).toBe(fruit);
    }
  });
}

for (const app of ['choose-antd.date', 'choose-flatpickr.date']) {
  test(`a day in ${app} is a date`, SLOW, async ({ open, page }) => {
    const ui = await open(await appSite(app));
    await ui.record(async () => {
      await page.getByRole('textbox').click();
      await page.getByText('17', { exact: true }).click();
      await expect.poll(() => chosen(page)).toMatch(/-17$/);
    });
    await expect(ui.recorded).toHaveText([new RegExp(await chosen(page))]);
    const [tool] = await ui.keep();
    expect(await ui.call(tool.name, { [tool.params[0].name]: '2031-02-09' })).toEqual({ ok: true });
    expect(await chosen(page)).toBe('2031-02-09');
  });
}

test('a select that takes several gives a list, named for its label', SLOW, async ({ open, page }) => {
  const ui = await open(
    '<label>Signal flags <select multiple><option>Alfa<option>Bravo<option>Echo</select></label>',
  );
  await ui.record(async () => {
    await page.getByText('Alfa').last().click();
    await page
      .getByText('Echo')
      .last()
      .click({ modifiers: ['ControlOrMeta'] });
  });
  const [tool] = await ui.keep();
  expect(tool.params).toMatchObject([
    { name: 'signal_flags', list: true, values: ['Alfa', 'Bravo', 'Echo'] },
  ]);
  expect(await ui.call(tool.name, { signal_flags: ['Bravo', 'Echo'] })).toEqual({ ok: true });
  await expect(page.getByRole('listbox')).toHaveValues(['Bravo', 'Echo']);
});
