import { layerOf } from '../../support/layer';

/** Steps as a layer writes them, but aimed by CSS, and optionally by `text`. */
export const click = (css, more = {}) => ({ click: { css, ...more } });
export const fill = (css, value, more = {}) => ({ fill: { css, value, ...more } });
export const waitFor = (css, more = {}) => ({ wait_for: { css, ...more } });
export const press = (key, more = {}) => ({ keypress: { key, ...more } });

export const TEXT = [{ name: 'text', extract: { from: 'dom.text' } }];

/** A layer with one tool, `act`. Each selector in its steps becomes a component called `Target<step>`. */
export function layerWith({ steps, components = [], views, tool, ignore_requests }) {
  const targets = [];
  const named = steps.map((step, index) => {
    const [op, { css, text, ...body }] = Object.entries(step)[0];
    if (!css) return step;
    const name = `Target${index + 1}`;
    targets.push({ name, selector: css, properties: TEXT });
    return { [op]: { query: text ? `${name}[text="${text}"]` : name, ...body } };
  });
  const tools = [{ name: 'act', description: 'Acts on the page.', steps: named, ...tool }];
  return layerOf({ components: [...components, ...targets], views, tools, ignore_requests });
}

/** The part of a scene that returns an element's value, or what another `extract` reads of it. */
export const reading = (css, extract = { from: 'dom.state', path: 'value' }) => ({
  components: [{ name: 'Read', selector: css, properties: [{ name: 'read', extract }] }],
  tool: { returns: { value: { query: 'Read', property: 'read' } } },
});

/** The part of a scene in which a load of `path` begins, and the page stays to be looked at. */
export const noContentAt = (path) => ({ routes: { [path]: (response) => response.writeHead(204).end() } });
