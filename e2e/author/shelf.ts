/** A small app that has no layer yet, and whose server knows what really happened. */
import { text } from 'node:stream/consumers';

const escaped = (words) => words.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

export function createShelf(count = 12) {
  const app = {
    books: Array.from({ length: count }, (_, at) => ({ title: `Book ${at + 1}`, year: `${1950 + at}` })),
    /** As after a redesign. */
    addButtonId: 'add-book',
    async handler(request, response) {
      const form = new URLSearchParams(await text(request));
      let notice = '';
      if (form.has('remove')) {
        app.books = app.books.filter(({ title }) => title !== form.get('remove'));
      } else if (form.has('title') && !form.get('title')) {
        notice = '<p class="error">A book needs a title.</p>';
      } else if (form.has('title')) {
        app.books.push({ title: form.get('title'), year: form.get('year') });
        notice = '<p class="alert-success">The book was added.</p>';
      }
      const rows = app.books.map(
        ({ title, year }) => `<tr><td>${escaped(title)}<td>${year}
          <td><form method="post"><button class="remove" name="remove" value="${escaped(title)}">Remove</button></form>`,
      );
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(`<!doctype html>
        <title>Shelf</title><nav><a href="/">Shelf</a> | <a href="/about">About</a></nav>
        <h1>Books</h1>${notice}
        <form method="post"><label>Title <input name="title"></label>
          <label>Year <select name="year"><option>1999<option>2024</select></label>
          <button id="${app.addButtonId}">Add</button></form>
        <table id="books"><thead><tr><th>Title<th>Year<th></thead><tbody>${rows.join('')}</table>`);
    },
  };
  return app;
}

/** The first ref after some words of an outline. */
export function refAfter(outline, words) {
  const at = outline.indexOf(words);
  if (at < 0) throw new Error(`${words} is not in:\n${outline}`);
  return /\b[a-z]+\d+\b/.exec(outline.slice(at + words.length))[0];
}

/** Runs `sightkick` in an app folder. `ok` also requires that it succeeds, and gives its output. */
export function commandsIn(box, folder, env = {}) {
  box.write(`${folder}/.keep`, '');
  const run = (...args) => box.start('sightkick', args, { cwd: box.path(folder), env }).done;
  async function ok(...args) {
    const { code, stdout, stderr } = await run(...args);
    if (code) throw new Error(`sightkick ${args.join(' ')} failed:\n${stdout}${stderr}`);
    return stdout;
  }
  return { run, ok, json: async (...args) => JSON.parse((await run(...args, '--json')).stdout) };
}
