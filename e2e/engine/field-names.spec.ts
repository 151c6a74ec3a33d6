/** What a form's fields are named makes no difference to a run. */
import { HIDING_FIELDS } from '../support/hiding-names';
import { expect, listOf, properties, test } from './open';

const LINES = Array.from({ length: 12 }, (_, at) => `Line ${at + 1}`);

const PAGE = `
  <ul>${['Ada', 'Bob'].map((name) => `<li><form class="card" onclick="said.value = 'Opened ${name}'">${HIDING_FIELDS}<b>${name}</b> <u>hush</u></form>`).join('')}</ul>
  <div style="height: 60px; overflow: auto"><form>${HIDING_FIELDS}${LINES.map((line) => `<p class="line">${line}</p>`).join('')}</form></div>
  <form id="edit">${HIDING_FIELDS}
    <label>Town <input id="town"></label> <select id="size"><option>S<option>L</select>
    <button id="save">Save</button> <div class="toast" role="status">Saved</div>
  </form>
  <output id="said"></output>
  <script>
    save.onclick = async (event) => {
      event.preventDefault();
      await fetch('/save', { method: 'POST' });
      if (town.value === 'Nowhere') save.insertAdjacentHTML('afterend', '<div role="status">No such town</div>');
      else said.value = town.value + ' ' + size.value;
    };
  </script>`;

const TEXTS = properties({ text: 'text', only: 'text_only', name: 'Name.text' });
const NAME = { name: 'Name', selector: 'b', properties: properties({ text: 'text' }) };
const LAYER = {
  components: {
    Item: { selector: 'li', properties: TEXTS, children: [NAME] },
    Card: { selector: '.card', properties: TEXTS, children: [NAME] },
    Hush: { selector: 'u', privacy: 'mask' },
    Line: { selector: '.line', properties: properties({ text: 'text' }) },
    Edit: { selector: '#edit', properties: properties({ text: 'text' }) },
    Town: '#town',
    Size: '#size',
    Save: '#save',
    Toast: '.toast',
  },
  tools: [
    { name: 'items', returns: listOf('Item', 'text', 'only', 'name') },
    { name: 'cards', returns: listOf('Card', 'text', 'only', 'name') },
    { name: 'lines', returns: listOf('Line', 'text') },
    { name: 'form', returns: listOf('Edit', 'text') },
    { name: 'open', steps: [{ click: { query: 'Card[name=Bob]' } }] },
    {
      name: 'save',
      params: [{ name: 'town' }],
      steps: [
        { fill: { query: 'Town', value: '{{town}}' } },
        { choose: { query: 'Size', value: 'L' } },
        { click: { query: 'Save' } },
        { wait_for: { query: 'Toast' } },
      ],
    },
  ],
};

test('a form with fields named like its own members is read and used as any other', async ({
  open,
  page,
}) => {
  const call = await open(PAGE, LAYER);
  const people = ['Ada', 'Bob'].map((name) => ({ text: name, only: name, name }));
  expect((await call('items')).items).toEqual(people);
  expect((await call('cards')).items).toEqual(people);
  expect((await call('lines')).items).toEqual(LINES.map((text) => ({ text })));
  expect((await call('form')).items).toEqual([
    { text: expect.stringMatching(/^Town\s+S\s+L\s+Save\s+Saved$/) },
  ]);

  const said = () => page.evaluate('said.value');
  expect(await call('open')).toEqual({ ok: true });
  expect(await said()).toBe('Opened Bob');
  expect(await call('save', { town: 'Oslo' })).toMatchObject({ ok: true });
  expect(await said()).toBe('Oslo L');
  expect(await call('save', { town: 'Nowhere' })).toMatchObject({
    ok: false,
    message: expect.stringContaining('No such town'),
  });
});
