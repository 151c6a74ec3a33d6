import { readFileSync } from 'node:fs';
import { callTool } from '../support/agent';
import { fixturePath } from '../support/fixtures';
import { expect, test } from '../support/test';
import { expectBuilds, openBuild, type } from './build';

const asset = (name) => readFileSync(fixturePath('swagger-ui-dist', name));

const operation = (tag, summary) => ({
  get: {
    tags: [tag],
    summary,
    parameters: [{ name: 'petId', in: 'path', required: true, schema: { type: 'integer' } }],
    responses: { 200: { description: 'Found' }, 404: { description: 'No such pet' } },
  },
});

const API = {
  openapi: '3.0.3',
  info: { title: 'Shelter', version: '1' },
  paths: {
    '/pets/{petId}': operation('pets', 'Find a pet'),
    '/pets/{petId}/visits': operation('pets', 'List visits'),
    '/owners/{petId}': operation('owners', 'Find an owner'),
  },
};

test('a request recorded in Swagger UI can be sent to another operation @slow', async ({
  extension,
  page,
  serve,
}) => {
  const requests = [];
  const origin = await serve({
    '/': `<!doctype html><link rel="stylesheet" href="/ui.css"><div id="swagger-ui"></div><script src="/ui.js"></script>
      <script>SwaggerUIBundle({ url: '/api.json', dom_id: '#swagger-ui', deepLinking: true, validatorUrl: null })</script>`,
    '/ui.css': asset('swagger-ui.css'),
    '/ui.js': asset('swagger-ui-bundle.js'),
    '/api.json': JSON.stringify(API),
    '/favicon.ico': '',
    '*': ({ url }, response) => {
      // DevTools asks for files of its own.
      if (/\/\d+/.test(url)) requests.push(url);
      const send = () =>
        response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ url }));
      setTimeout(send, 300);
    },
  });
  await page.goto(origin);
  const ui = await openBuild(extension, page);
  await ui.newLayer();

  const body = page.locator('.live-responses-table .highlight-code pre');
  await ui.record(async () => {
    await page.getByText('Find a pet').click();
    await page.getByRole('button', { name: 'Try it out' }).click();
    await type(page.getByPlaceholder('petId'), '7');
    await page.getByRole('button', { name: 'Execute' }).click();
    await body.waitFor();
  });
  await ui.pick(body, 'Pick a result');
  await ui.view.getByText('This element').click();
  const [tool, ...others] = await ui.keep();
  expect(others).toEqual([]);
  expect(tool.params.map(({ name }) => name)).toEqual(['summary_path', 'pet_id']);

  await page.goto(origin);
  const { ok, value } = await callTool(page, tool.name, { summary_path: '/owners/{petId}', pet_id: '42' });
  expect(ok).toBe(true);
  expect(JSON.parse(value)).toEqual({ url: '/owners/42' });
  expect(requests).toEqual(['/pets/7', '/owners/42']);
  await expectBuilds(ui);
});
