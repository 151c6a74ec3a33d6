import { scene } from './support/stage';
import { TEXT, waitFor } from './support/steps';

function reads(title, html, extracts, items) {
  const properties = Object.entries(extracts).map(([name, extract]) => ({ name, extract }));
  const fields = Object.fromEntries(properties.map(({ name }) => [name, name]));
  scene(title, {
    html,
    components: [{ name: 'Subject', selector: '.subject', properties }],
    steps: [waitFor('.subject')],
    tool: { returns: { list: { rows: 'Subject', fields } } },
    envelope: { items },
  });
}

scene('a value comes from a match that is shown', {
  html: `<p hidden>Yearly</p><div style="height: 0; overflow: hidden"><p>Weekly</p></div><p>Monthly</p>`,
  components: [{ name: 'Plan', selector: 'p', properties: TEXT }],
  steps: [waitFor('p')],
  tool: { returns: { value: { query: 'Plan', property: 'text' } } },
  envelope: { value: 'Monthly' },
});

reads(
  'code keeps its white space, and prose does not',
  `<pre class="subject">for a:\n\t<b>go</b>()</pre>
  <div class="subject" style="white-space: pre">    return</div>
  <p class="subject">\n  Some\n  prose </p>`,
  { text: 'text', inner: 'inner_text', html: 'inner_html' },
  [
    { text: 'for a:\n\tgo()', inner: 'for a:\n\tgo()', html: 'for a:\n\t<b>go</b>()' },
    { text: '    return', inner: '    return', html: '    return' },
    { text: 'Some prose', inner: 'Some prose', html: 'Some prose' },
  ],
);

reads(
  'a multiple select reads as all its choices',
  `<select class="subject" multiple><option selected>S<option>M<option selected value="l">Large</select>`,
  { value: { from: 'dom.state', path: 'value' } },
  [{ value: 'S, l' }],
);

reads(
  'a cell with only an image reads as what the image says',
  `<style>img { width: 16px; height: 16px }</style><table><tr>
    <td class="subject"><img alt="No" hidden> <img alt="Yes"></td><td class="subject"><img alt="Avatar"> Ada</td></table>`,
  { text: 'text' },
  [{ text: 'Yes' }, { text: 'Ada' }],
);
