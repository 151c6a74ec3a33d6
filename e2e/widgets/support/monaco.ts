import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixturePath } from '../../support/fixtures';

/** The `html` and `routes` of a scene with Monaco from the package `name`. Its own build needs no bundling. */
export function monacoPage(name, options) {
  const folder = fixturePath(name, 'min');
  const serve = (file) => (response) => {
    const type = file.endsWith('.css') ? 'text/css' : 'text/javascript';
    response.writeHead(200, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'max-age=600' });
    response.end(readFileSync(join(folder, file)));
  };
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return {
    routes: Object.fromEntries(files.map((file) => [`/${name}/${file.replaceAll('\\', '/')}`, serve(file)])),
    html: `<div id="root" style="height: 200px"></div><script src="/${name}/vs/loader.js"></script><script>
      require.config({ paths: { vs: '/${name}/vs' } });
      require(['vs/editor/editor.main'], () => {
        const editor = (window.editor = monaco.editor.create(root, ${JSON.stringify(options)}));
        Object.defineProperty(window, 'state', { get: () => ({ text: editor.getValue() }) });
      });
    </script>`,
  };
}
