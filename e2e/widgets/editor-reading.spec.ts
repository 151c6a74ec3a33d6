import { expect } from '../support/test';
import { monacoPage } from './support/monaco';
import { scene, test } from './support/stage';
import { click, fill, reading } from './support/steps';

const TEXT = { from: 'dom.text' };
const LINES = Array.from({ length: 400 }, (_, at) => (at % 5 ? `  line ${at}` : '')).join('\n');

function only(css, extract) {
  const { components, tool } = reading(css, extract);
  return { components, steps: [], tool: { ...tool, steps: undefined } };
}

scene('rich text is read line for line', {
  html: `<div contenteditable>
    <p>one <b>two</b></p>
    <p><br></p>
    <ul><li>&nbsp; 10&nbsp;kg<br>three<br></li></ul><p hidden>unseen</p><pre>a\n\tb</pre>
  </div>`,
  ...only('div'),
  envelope: { value: 'one two\n\n  10\xa0kg\nthree\na\n\tb' },
});

scene('an editor that draws part of its text, and will not copy it, fails the read', {
  html: `<div id="code" contenteditable><div>one</div><div style="height: 900px"></div></div>`,
  ...only('#code'),
  fails: /whole text cannot be read/,
});

scene('an editor whose select-all key only moves the caret fails the read', {
  app: 'editors.emacsAce',
  vias: ['webmcp'],
  ...only('#root'),
  fails: /whole text cannot be read/,
  state: { text: 'old one\nold two' },
});

scene('the text of a short code editor is read', {
  app: 'editors.codeMirror',
  vias: ['webmcp'],
  ...only('.cm-content', TEXT),
  envelope: { value: 'old one\nold two' },
  state: { text: 'old one\nold two' },
});

for (const [name, { page, lines, prepare, look }] of Object.entries({
  Monaco: {
    page: monacoPage('monaco-editor', {}),
    lines: '.view-lines',
    prepare(text) {
      editor.setValue(text);
      editor.setSelection(new monaco.Selection(102, 2, 103, 4));
      editor.setScrollTop(1800);
    },
    look: () => [String(editor.getSelection()), editor.getScrollTop()],
  },
  CodeMirror: {
    page: { app: 'editors.codeMirror' },
    lines: '.cm-content',
    prepare(insert) {
      const changes = { from: 0, to: editor.state.doc.length, insert };
      editor.dispatch({ changes, selection: { anchor: 20, head: 30 } });
    },
    look: () => [editor.state.selection.toJSON(), scrollY],
  },
  Ace: {
    page: { app: 'editors.ace' },
    lines: '.ace_content',
    prepare(text) {
      editor.setValue(text, -1);
      editor.session.setScrollTop(1800);
    },
    look: () => [editor.getSelectedText(), editor.session.getScrollTop()],
  },
})) {
  test(`${name}: a long document is read whole and left as it was, and its drawn part is refused`, async ({
    stage,
  }) => {
    const scene = { ...page, html: `<input value="typing">${page.html ?? ''}` };
    await stage.set({ ...scene, ...only('#root') });
    await stage.open();
    await stage.page.waitForFunction(() => window.editor);
    await stage.page.evaluate(prepare, LINES);
    await stage.page.focus('input');
    await stage.rest();
    const before = await stage.page.evaluate(look);

    expect(await stage.call('real')).toMatchObject({ ok: true, value: LINES });
    await stage.rest();
    expect(await stage.page.evaluate(look)).toEqual(before);
    await expect(stage.page.locator('body > input')).toBeFocused();

    await stage.set({ ...scene, ...only(lines, TEXT) });
    await expect
      .poll(() => stage.call('real'))
      .toMatchObject({ ok: false, message: expect.stringContaining('only part of its text') });
    expect(await stage.state()).toEqual({ text: LINES });
  });
}

const EDITORS = {
  Monaco: monacoPage('monaco-editor', {}),
  CodeMirror: { app: 'editors.codeMirror' },
  Ace: { app: 'editors.ace' },
};

for (const [name, page] of Object.entries(EDITORS)) {
  test(
    `${name}: an edit that the page makes out of view stops the save`,
    { tag: '@slow' },
    async ({ stage }) => {
      await stage.set({
        ...page,
        html: `<button id="save" onclick="window.saved = state.text; textContent = 'Saved'">Save</button>
        <style>.cm-editor { height: 200px }</style>${page.html ?? ''}`,
        steps: [fill('#root', LINES), fill('#note', 'x'), click('#save')],
      });
      await stage.open();
      await stage.page.waitForFunction(() => window.editor);
      await stage.page.evaluate(() => {
        const note = Object.assign(document.createElement('input'), { id: 'note' });
        document.body.prepend(note);
        note.oninput = () => {
          if (editor.dispatch) editor.dispatch({ changes: { from: 2000, to: 2001, insert: '!' } });
          else if (editor.session) editor.session.insert({ row: 201, column: 0 }, '!');
          else editor.getModel().applyEdits([{ range: new monaco.Range(202, 1, 202, 1), text: '!' }]);
        };
      });
      const envelope = await stage.call('real');
      // The run may fill the editor once more.
      expect(await stage.page.evaluate(() => window.saved)).toBe(envelope.ok ? LINES : undefined);
      expect(envelope.message ?? 'changed the value').toContain('changed the value');
    },
  );
}

for (const [name, page] of Object.entries(EDITORS)) {
  test(
    `${name}: a predicate sees the lines that are not drawn, and nobody hears it ask`,
    { tag: '@slow' },
    async ({ stage }) => {
      await stage.set({
        ...page,
        html: `<input onblur="window.isBlurred = true"><style>.cm-editor { height: 200px }</style>${page.html ?? ''}`,
        components: [{ name: 'Code', selector: '#root', properties: [{ name: 'text', extract: TEXT }] }],
        steps: [{ wait_for: { query: 'Code[text*="line 399"]', timeout_ms: 2000 } }],
      });
      await stage.open();
      await stage.page.waitForFunction(() => window.editor);
      await stage.page.evaluate((insert) => {
        if (editor.dispatch) editor.dispatch({ changes: { from: 0, insert } });
        else editor.setValue(insert, -1);
      }, LINES);
      await stage.page.focus('body > input');
      expect(await stage.call('real')).toEqual({ ok: true });
      expect(await stage.page.evaluate(() => window.isBlurred)).toBeUndefined();
    },
  );
}
