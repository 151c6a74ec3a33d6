import { EditorView } from '@codemirror/view';
import { registerRichText } from '@lexical/rich-text';
import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';
import Ace from 'ace-builds';
import 'ace-builds/src-noconflict/keybinding-vim';
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from 'lexical';
import Quill from 'quill';
import quillStyles from 'quill/dist/quill.core.css?inline';

const OLD_LINES = ['old one', 'old two'];
const OLD_HTML = OLD_LINES.map((line) => `<p>${line}</p>`).join('');

/** The state is always read from the editor's own model. */
const report = (read) => Object.defineProperty(window, 'state', { get: () => ({ text: read() }) });

export function quill(root) {
  root.innerHTML = OLD_HTML;
  document.head.appendChild(document.createElement('style')).append(quillStyles);
  const editor = new Quill(root);
  report(() => editor.getText().trimEnd());
}

export function tiptap(root) {
  const editor = new Editor({ element: root, extensions: [StarterKit], content: OLD_HTML });
  report(() => editor.getText({ blockSeparator: '\n' }));
}

export function lexical(root) {
  const editor = createEditor();
  root.contentEditable = 'true';
  editor.setRootElement(root);
  registerRichText(editor);
  const paragraph = (line) => $createParagraphNode().append($createTextNode(line));
  editor.update(() => $getRoot().append(...OLD_LINES.map(paragraph)));
  report(() => editor.read(() => $getRoot().getTextContent().replaceAll('\n\n', '\n')));
}

const codeMirrorWith = (lines) => (root) => {
  const view = new EditorView({ parent: root, doc: lines.join('\n') });
  window.editor = view;
  report(() => view.state.doc.toString());
};

export const codeMirror = codeMirrorWith(OLD_LINES);

/** Only the lines near the viewport are in the DOM. */
export const longCodeMirror = codeMirrorWith(Array(3000).fill('old'));

export function ace(root) {
  root.style.height = '200px';
  const editor = Ace.edit(root, { value: OLD_LINES.join('\n') });
  window.editor = editor;
  report(() => editor.getValue());
}

export function emacsAce(root) {
  ace(root);
  window.editor.commands.bindKey({ win: 'Ctrl-A', mac: 'Command-A' }, 'gotolinestart');
  window.editor.commands.removeCommand('selectall');
}

/** In Vim, Control+A adds one to the next number. */
export function vimAce(root) {
  ace(root);
  window.editor.setValue('count 1', -1);
  window.editor.setKeyboardHandler(Ace.require('ace/keyboard/vim').handler);
}
