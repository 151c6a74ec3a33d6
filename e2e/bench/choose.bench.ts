/** `choose` on other people's widgets, beside a Playwright recipe for each. Both end when the app has the value. */
import { expect } from '../support/test';
import { choose } from '../widgets/support/choosing';
import { test } from '../widgets/support/stage';
import { interleave, ratio, report, timed } from './measure';

const option = (page, name) => page.getByRole('option', { name, exact: true });

const byOpening = async (page, value) => {
  await page.getByRole('combobox').click();
  await option(page, value).click();
};

const byTyping = async (page, value) => {
  await page.getByRole('combobox').fill(value);
  await option(page, value).click();
};

async function byScrolling(page, value) {
  await page.getByRole('combobox').click();
  // The recipe knows the library's class names and the height of its rows.
  const top = (Number(value.split(' ')[1]) - 1) * 32;
  await page
    .locator('.ant-select-dropdown [class*=holder]')
    .first()
    .evaluate((box, top) => (box.scrollTop = top), top);
  await page.locator('.ant-select-dropdown').getByTitle(value, { exact: true }).click();
}

async function byCalendar(page, value) {
  const [year, month, day] = value.split('-').map(Number);
  await page.locator('#it input').first().click();
  await page.getByLabel('Year').fill(String(year));
  await page.getByLabel('Year').press('Enter');
  await page.getByLabel('Month').selectOption({ index: month - 1 });
  await page
    .locator('.flatpickr-day:not(.prevMonthDay, .nextMonthDay)')
    .nth(day - 1)
    .click();
}

const native = (count) => ({
  title: `a select of ${count} options`,
  html: `<select id="it" onchange="state.value = value">${Array.from({ length: count }, (_, at) => `<option>Item ${at}`).join('')}</select>`,
  value: `Item ${count - 3}`,
  recipe: (page, label) => page.locator('#it').selectOption({ label }),
});

const WIDGETS = [
  native(200),
  native(2000),
  { title: 'MUI select', app: 'choose-mui.select', value: 'Pear', recipe: byOpening },
  { title: 'MUI autocomplete', app: 'choose-mui.combobox', value: 'Pear', recipe: byTyping },
  { title: 'Radix select', app: 'choose-radix.select', value: 'Pear', recipe: byOpening },
  { title: 'react-select', app: 'choose-react-select.combobox', value: 'Pear', recipe: byTyping },
  { title: 'Ant Design, virtual', app: 'choose-antd.virtual', value: 'Item 873', recipe: byScrolling },
  { title: 'flatpickr, another year', app: 'choose-flatpickr.date', value: '2031-03-04', recipe: byCalendar },
];

for (const { title, value, recipe, ...scene } of WIDGETS) {
  test(title, async ({ stage }) => {
    await stage.set({ ...scene, steps: [choose('#it', value)] });
    const contender = (act) => async () => {
      await stage.open();
      await stage.page.locator('#it').waitFor();
      await stage.page.waitForTimeout(500);
      return timed(async () => {
        await act();
        expect((await stage.state()).value).toBe(value);
      });
    };
    const ours = (via) => contender(async () => expect(await stage.call(via)).toEqual({ ok: true }));
    const times = await interleave(
      {
        ours: ours('webmcp'),
        'real input': ours('real'),
        Playwright: contender(() => recipe(stage.page, value)),
      },
      { rounds: 5, warmUps: 1 },
    );
    report(title, times, `${ratio(times.Playwright, times.ours)} the speed of Playwright`);
  });
}
