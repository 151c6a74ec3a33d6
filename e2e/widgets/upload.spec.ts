import { scene, test } from './support/stage';
import { click, fill, noContentAt } from './support/steps';

const NOTE = { name: 'note.txt', text: 'né' };
const LIST = { name: 'list.txt', base64: btoa('1,2') };
const BOTH = { files: ['note.txt né', 'list.txt 1,2'] };
const ONE = { files: ['note.txt né'] };

const upload = (css, files, ...after) => ({
  steps: [{ upload: { css, file: '{{files}}' } }, ...after],
  tool: { params: [{ name: 'files', type: 'file', list: true, required: true }] },
  args: { files },
});

const READ = `<script>const read = async (files) =>
  (state.files = await Promise.all([...files].map(async (file) => file.name + ' ' + (await file.text()))))</script>`;

scene('a plain form keeps the files until it is sent', {
  html: `${READ}<form onsubmit="read(new FormData(this).getAll('docs')); return false">
    <input type="file" name="docs" multiple><button>Send</button></form>`,
  ...upload('input', [NOTE, LIST], click('button')),
  state: BOTH,
});

scene('a button whose input is never in the page', {
  html: `${READ}<button>Attach</button><script>document.querySelector('button').onclick = () => {
    const input = Object.assign(document.createElement('input'), { type: 'file' });
    input.onchange = () => read(input.files);
    input.click();
  }</script>`,
  ...upload('button', [NOTE]),
  state: ONE,
});

scene('react-dropzone takes a drop', {
  app: 'upload.dropOnly',
  ...upload('#zone', [NOTE, LIST]),
  state: BOTH,
});

scene('a file that accept refuses is not given', {
  html: `${READ}<input type="file" accept="image/*,.pdf" onchange="read(this.files)">`,
  ...upload('input', [NOTE]),
  fails: /takes image\/\*,.pdf, and not "note.txt" \(text\/plain\)/,
});

test.describe('at length', { tag: '@slow' }, () => {
  const hidden = `${READ}<label for="pick">Attach</label><input id="pick" type="file" hidden
    onchange="read(this.files); this.value = ''">`;
  scene('a hidden input', { html: hidden, ...upload('input', [NOTE]), state: ONE });
  scene('the label of a hidden input', { html: hidden, ...upload('label', [NOTE]), state: ONE });
  scene('a single-file input refuses two', {
    html: hidden,
    ...upload('input', [NOTE, LIST]),
    fails: /takes one file, not 2/,
  });

  for (const opening of ['pick.click()', 'pick.showPicker()', 'setTimeout(() => pick.click(), 400)']) {
    scene(`a button that opens the chooser by ${opening}`, {
      html: `${hidden}<button onclick="${opening}">Browse</button>`,
      ...upload('button', [NOTE]),
      state: ONE,
    });
  }

  for (const app of ['withInput', 'picker', 'ariaButton', 'ariaZone', 'dropzone'])
    scene(`upload to ${app}`, { app: `upload.${app}`, ...upload('#zone,.zone', [NOTE, LIST]), state: BOTH });

  scene('react-dropzone turns down a dropped file of another type', {
    app: 'upload.dropOnly',
    ...upload('#zone', [{ name: 'a.png', text: '' }]),
    fails: /did nothing with the dropped file|took no drop/,
  });

  scene('an input that the page empties in silence fails', {
    html: `<input type="file" onchange="this.value = ''">`,
    ...upload('input', [NOTE]),
    fails: /did not keep the file/,
  });

  scene('a form that is reset before it is sent fails', {
    html: `<form><input type="file"><a href="#" onmouseenter="this.parentNode.reset()" onclick="state.isSent = true">Send</a></form>`,
    ...upload('input', [NOTE], click('a')),
    fails: /changed the value that <input type="file"> was given/,
  });

  scene('a link that leaves the page has not taken the files', {
    html: '<a href="/other">Attach</a>',
    ...upload('a', [NOTE]),
    ...noContentAt('/other'),
    fails: /left before it was given the files/,
  });

  scene('a page that is left before its form is sent has lost the files', {
    html: `<form><input type="file"><input id="kind" type="checkbox" onchange="location = '/other'"></form>`,
    ...upload('[type=file]', [NOTE], fill('#kind', 'true')),
    ...noContentAt('/other'),
    fails: /left before its form was sent with the files/,
  });

  scene('an input that sends its own form', {
    html: '<form action="/sent"><input type="file" onchange="form.submit()"></form>',
    pages: { '/sent?': '<script>state.isSent = true</script>' },
    outlivesPage: true,
    ...upload('input', [NOTE]),
    state: { isSent: true },
  });

  scene('what neither opens a chooser nor takes a drop fails', {
    html: '<p>Text</p>',
    ...upload('p', [NOTE]),
    fails: /opened no file chooser, and took no drop/,
  });

  scene('a page that only keeps the browser from opening a dropped file has not taken it', {
    html: `<p>Text</p><script>ondragover = () => (document.body.className = 'over', false);
      ondrop = () => (document.body.className = '', false)</script>`,
    ...upload('p', [NOTE]),
    fails: /did nothing with the dropped file/,
  });
});
