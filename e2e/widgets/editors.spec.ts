import { monacoPage } from './support/monaco';
import { scene } from './support/stage';
import { click, fill, reading } from './support/steps';

const EDITABLE = '[contenteditable=true]';
const text = 'Hello <b>& (world)\n\n\n  second  line';

const SLOW_EDITORS = ['editors.lexical', 'slate.slate', 'editors.longCodeMirror', 'editors.ace'];

for (const [app, css] of [
  ['editors.quill', '.ql-editor'],
  ['editors.tiptap', EDITABLE],
  ['editors.lexical', EDITABLE],
  ['slate.slate', EDITABLE],
  ['editors.codeMirror', EDITABLE],
  ['editors.longCodeMirror', EDITABLE],
  ['editors.ace', '.ace_editor'],
]) {
  scene(`${app}: one line replaces the old text, once`, {
    app,
    steps: [fill(css, 'New')],
    state: { text: 'New' },
  });
  scene(`${app}: is emptied, and takes several lines`, {
    app,
    isSlow: SLOW_EDITORS.includes(app),
    steps: [fill(css, ''), fill(css, text)],
    ...reading(css),
    envelope: { value: text },
    state: { text },
  });
}

scene('a plain contenteditable', {
  html: `<div contenteditable oninput="state.text = innerText">old <b>text</b></div>`,
  steps: [fill('div', 'New')],
  state: { text: 'New' },
});

scene('a plain contenteditable keeps blank lines and runs of spaces', {
  html: `<div contenteditable>old</div>`,
  vias: ['webmcp'],
  steps: [fill('div', text)],
  ...reading('body > div'),
  envelope: { value: text },
});

scene('an editor that is the body of a frame', {
  html: `<iframe srcdoc="<body contenteditable oninput='parent.state.text = document.body.innerText'>old"></iframe>`,
  steps: [fill('iframe body', 'New')],
  state: { text: 'New' },
});

scene('an editor that drops the text fails the step', {
  html: `<div contenteditable onbeforeinput="return false" onpaste="return false">old</div>`,
  steps: [fill('div', 'New')],
  fails: /^step 1 .*refused/,
});

scene('an editor that draws its own text, and drops what is typed, fails the step', {
  html: `<div style="position: relative"><textarea style="position: absolute; opacity: 0" oninput="value = ''"></textarea><pre>old</pre></div>`,
  steps: [fill('div', 'New')],
  fails: /^step 1 .*cannot be read/,
});

const LONG =
  Array.from({ length: 300 }, (_, i) => `line ${i} ${'of text '.repeat(i % 40)}`).join('\n') + '\n';

scene('editors.ace: takes more lines than it shows', {
  isSlow: true,
  app: 'editors.ace',
  steps: [fill('.ace_editor', LONG)],
  state: { text: LONG },
});

scene('editors.ace: takes the text that it already has', {
  isSlow: true,
  app: 'editors.ace',
  steps: [fill('.ace_editor', 'Same'), fill('.ace_editor', 'Same')],
  state: { text: 'Same' },
});

scene('an editor that undoes the first selection still loses its old text', {
  html: `<div contenteditable oninput="state.text = innerText"
    onkeyup="if (event.key === 'a') { onkeyup = null; getSelection().collapseToStart() }">old</div>`,
  steps: [fill('div', 'New')],
  state: { text: 'New' },
});

const CODE = `def f():\n${'    if a:\n\n\tb = [{(\n  "c"\n'.repeat(100)}`;

for (const [name, vias] of [
  ['monaco-editor', ['real']],
  ['monaco-editor-textarea', ['runtime']],
]) {
  scene(`${name}: takes 400 lines of code as they are, and gives them back`, {
    ...monacoPage(name, { value: 'old one\nold two', language: 'python' }),
    vias,
    steps: [fill('#root', CODE)],
    ...reading('#root'),
    envelope: { value: CODE },
    state: { text: CODE },
  });
}

scene('an editor that changes the text gets its own back, with its formatting', {
  html: `<div contenteditable oninput="state.html = innerHTML" onpaste="return false"
    onbeforeinput="document.execCommand('insertText', false, event.data.toUpperCase()); return false">old <b>text</b></div>`,
  steps: [fill('div', 'new')],
  fails: /^step 1 .*refused/,
  state: { html: 'old <b>text</b>' },
});

scene('an editor with no undo gets its text back, and other fields keep theirs', {
  html: `<input oninput="state.title = value"><div contenteditable onbeforeinput="return false"
    onpaste="state.text = textContent = event.clipboardData.getData('text').toLowerCase(); return false">old</div>`,
  vias: ['real'],
  steps: [fill('input', 'Title'), fill('div', 'NEW')],
  fails: /^step 2 .*refused/,
  state: { title: 'Title', text: 'old' },
});

scene('one block of a block editor is filled without selecting the others', {
  html: `<h1 contenteditable oninput="state.text = innerText"
    onkeydown="if (event.key === 'a' && String(getSelection()) === textContent) state.isAllSelected = true">old</h1>`,
  steps: [fill('h1', ''), fill('h1', 'one'), fill('h1', 'two\nthree')],
  state: { text: 'two\nthree' },
});

scene('a code editor that the page has overwritten is filled again before the click', {
  app: 'editors.ace',
  html: `<input oninput="editor.setValue('draft\\nlast')">
    <button onclick="editor.setValue('saved ' + editor.getValue())">Save</button>`,
  vias: ['webmcp'],
  steps: [fill('.ace_editor', 'first\nlast'), fill('input', 'x'), click('button')],
  state: { text: 'saved first\nlast' },
});

for (const [action, use] of Object.entries({
  fill: { steps: [fill('#root', 'New')] },
  read: { steps: [], ...reading('#root') },
}))
  scene(`a ${action} leaves an editor with Vim's keys as it was`, {
    ...use,
    app: 'editors.vimAce',
    vias: ['webmcp'],
    fails: 'cannot be read',
    state: { text: 'count 1' },
  });

scene('an editor that makes spaces of a tab keeps what it had', {
  html: `<div contenteditable oninput="state.html = innerHTML" onpaste="return false"
    onbeforeinput="document.execCommand('insertText', false, event.data.replace('\\t', '  ')); return false">old <b>text</b></div>`,
  vias: ['webmcp'],
  steps: [fill('div', 'a\tb')],
  fails: /^step 1 .*refused/,
  state: { html: 'old <b>text</b>' },
});
