/** What an agent does: list and call tools through the page's `document.modelContext`. */

/** Runs in every page. Chromium 156 crashes if a document that has been replaced calls `getTools`. */
export function noteReplacement() {
  for (const type of ['pageswap', 'pageshow']) {
    addEventListener(type, () => (window[Symbol.for('replaced')] = type === 'pageswap'));
  }
}

export function toolNames(page) {
  return page.evaluate(async () => {
    const tools = window[Symbol.for('replaced')] ? [] : await document.modelContext?.getTools();
    return (tools ?? []).map(({ name }) => name).sort();
  });
}

/** Waits for the tool to be offered, calls it, and returns its envelope. */
export async function callTool(page, name, args = {}) {
  const call = async ([name, args]) => {
    for (const deadline = Date.now() + 15_000; Date.now() < deadline && !window[Symbol.for('replaced')];) {
      const tool = (await document.modelContext?.getTools())?.find((entry) => entry.name === name);
      // Chromium 150 and MCP-B's polyfill read the arguments as JSON.
      const input = { ...args, [Symbol.toPrimitive]: () => JSON.stringify(args) };
      if (tool) return document.modelContext.executeTool(tool, input);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    throw new Error(`${name} was never offered`);
  };
  return JSON.parse(await page.evaluate(call, [name, args]));
}

/** For a tool that loads a page. A local server could replace the caller before it has passed its answer on. */
export async function callAcrossLoad(page, name, args) {
  let release;
  const answered = new Promise((resolve) => (release = resolve));
  await page.route('**', (route) => answered.then(() => route.fallback()), { times: 1 });
  return callTool(page, name, args).finally(release);
}
