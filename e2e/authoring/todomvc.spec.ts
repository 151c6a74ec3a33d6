import { callTool } from '../support/agent';
import { fixturePath } from '../support/fixtures';
import { expect, test } from '../support/test';
import { expectBuilds, openBuild, type } from './build';

for (const framework of ['react', 'angularjs', 'backbone']) {
  const tag = framework === 'react' ? '' : ' @slow';
  test(`tools recorded on the ${framework} TodoMVC work with other arguments${tag}`, async ({
    extension,
    page,
    serve,
  }) => {
    const url = `${await serve(fixturePath('todomvc/examples', framework))}/`;
    const todos = page.locator('#todo-list li');
    const todo = (title) => todos.filter({ hasText: title });
    await page.goto(url);
    const ui = await openBuild(extension, page);
    await ui.panel.evaluate(() => {
      window.interactions = 0;
      for (const type of ['pointerdown', 'keydown'])
        addEventListener(type, () => window.interactions++, true);
    });

    await test.step('from an empty panel to an add tool and a list tool', async () => {
      await ui.newLayer();
      await ui.record(async () => {
        await type(page.locator('#new-todo'), 'Buy milk');
        await page.keyboard.press('Enter');
        await expect(todos).toHaveCount(1);
      });
      const [add] = await ui.keep();
      expect(add).toMatchObject({
        name: 'add_todo',
        steps: [
          { fill: { query: 'NewTodoField', value: '{{new_todo}}' } },
          { keypress: { key: 'Enter' } },
          { wait_for: { query: 'Todo[title="{{new_todo}}"]' } },
        ],
      });
      await ui.pick(todo('Buy milk').locator('label'));
      await ui.button('Make a list tool').click();
      await ui.button('Open list_todos').waitFor();
      expect(await ui.panel.evaluate(() => window.interactions)).toBe(6);
    });

    await test.step('ticking a row, and a button that shows only under the pointer', async () => {
      await callTool(page, 'add_todo', { new_todo: 'Walk the dog' });
      await ui.record(() => todo('Buy milk').getByRole('checkbox').click());
      const [check] = await ui.keep();
      expect(check.name).toBe('check_todo');
      await ui.record(async () => {
        await todo('Walk the dog').hover();
        await todo('Walk the dog').locator('.destroy').click();
        await expect(todos).toHaveCount(1);
      });
      const [destroy] = await ui.keep();
      expect(destroy.steps).toEqual([
        { click: { query: 'Todo[title="{{title}}"] DestroyButton' } },
        { wait_for: { query: 'Todo[title="{{title}}"]', state: 'gone' } },
      ]);
    });

    await test.step('on a fresh load', async () => {
      await page.mouse.move(0, 0);
      await page.evaluate(() => localStorage.clear());
      await page.reload();
      const odd = 'Say "hi" to {{title}} ]';
      for (const title of ['Pay rent', odd, 'Call home']) {
        expect(await callTool(page, 'add_todo', { new_todo: title })).toEqual({ ok: true });
      }
      expect(await callTool(page, 'check_todo', { title: odd })).toEqual({ ok: true });
      expect(await callTool(page, 'destroy_todo', { title: 'Pay rent' })).toEqual({ ok: true });
      await page.reload();
      await expect(todos).toHaveText([odd, 'Call home'], { useInnerText: true });
      await expect(page.locator('#todo-list li.completed')).toHaveText([odd], { useInnerText: true });
      expect((await callTool(page, 'list_todos')).items).toEqual([
        { checked: 'true', title: odd },
        { checked: 'false', title: 'Call home' },
      ]);
    });

    await expectBuilds(ui);
  });
}
