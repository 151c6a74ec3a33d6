import { scene } from './support/stage';
import { fill } from './support/steps';

const EDITABLE = '[contenteditable=true]';
const text = 'Hello <b>& (world)\n  second line';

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
    steps: [fill(css, ''), fill(css, text)],
    state: { text },
  });
}

scene('a plain contenteditable', {
  html: `<div contenteditable oninput="state.text = innerText">old <b>text</b></div>`,
  steps: [fill('div', 'New')],
  state: { text: 'New' },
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
  fails: /^step 1 .*refused/,
});

const LONG =
  Array.from({ length: 300 }, (_, i) => `line ${i} ${'of text '.repeat(i % 40)}`).join('\n') + '\n';

scene('editors.ace: takes more lines than it shows', {
  app: 'editors.ace',
  steps: [fill('.ace_editor', LONG)],
  state: { text: LONG },
});

scene('editors.ace: takes the text that it already has', {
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
