/** What an agent does: list and call tools through the page's `document.modelContext`. */

export function toolNames(page) {
  return page.evaluate(async () => ((await document.modelContext?.getTools()) ?? []).map(({ name }) => name));
}

/** Waits for the tool to be offered, calls it, and returns its envelope. */
export function callTool(page, name, args = {}) {
  const call = async ([name, args]) => {
    for (const deadline = Date.now() + 15_000; Date.now() < deadline;) {
      const tool = (await document.modelContext?.getTools())?.find((entry) => entry.name === name);
      if (tool) return document.modelContext.executeTool(tool, args);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    throw new Error(`${name} was never offered`);
  };
  return page.evaluate(call, [name, args]).then(JSON.parse);
}
