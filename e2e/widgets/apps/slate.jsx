import { createEditor, Node } from 'slate';
import { Editable, Slate, withReact } from 'slate-react';
import { reactApp } from '../support/react';

const editor = withReact(createEditor());

export const slate = reactApp(({ set }) => (
  <Slate
    editor={editor}
    initialValue={['old one', 'old two'].map((text) => ({ children: [{ text }] }))}
    onValueChange={(nodes) => set({ text: nodes.map(Node.string).join('\n') })}
  >
    <Editable />
  </Slate>
));
