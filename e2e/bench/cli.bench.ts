import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { ECHO_PAGE, layerText, readTool, sendTool, writeEchoApp } from '../cli/echo-app';
import { CLI } from '../cli/sandbox';
import { expect, test } from '../cli/test';
import { openBare } from './errands/floor';
import { interleave, ratio, report, timed } from './measure';

const manyTools = (count) =>
  Array.from({ length: count }, (_, i) =>
    sendTool(`say_${i}`, [{ name: 'text', required: true }], '{{text}}'),
  );

/** Times one Node process from start to exit, and then checks what it printed. */
const nodeRun = (box, argsFor, check) => async (round) => {
  let result;
  const elapsed = await timed(async () => (result = await box.start(process.execPath, argsFor(round)).done));
  expect(result.code, result.stderr).toBe(0);
  check?.(result.stdout, round);
  return elapsed;
};

const bareNode = (box) => nodeRun(box, () => ['-e', '0']);
const added = (times, name) =>
  `${name} adds ${Math.round(times[name].median - times['node -e 0'].median)} ms`;

for (const count of [30, 300]) {
  const target = (ms) => (count === 30 ? [`target ${ms} ms`] : []);

  test(`build of ${count} tools`, async ({ box }) => {
    writeEchoApp(box, 'app', undefined, manyTools(count));
    const times = await interleave({
      'node -e 0': bareNode(box),
      build: nodeRun(
        box,
        () => [CLI, 'build', 'app'],
        (stdout) => expect(JSON.parse(stdout).tools).toHaveLength(count),
      ),
    });
    report(`sightkick build, ${count} tools`, times, added(times, 'build'), ...target(150));
  });

  test(`calls in a layer of ${count} tools`, async ({ box, serve }) => {
    const origin = await serve({ '/': ECHO_PAGE });
    writeEchoApp(box, 'app', origin, [...manyTools(count - 1), readTool('read', 'Trusted')]);
    const start = nodeRun(box, () => [CLI, 'browser', 'app', '--headless']);
    const starts = await interleave(
      {
        browser: () => start().finally(() => box.sightkick('stop', 'app')),
        async 'bare Chromium'() {
          let bare;
          return timed(async () => (bare = await openBare(box, origin, `$('#send')`))).finally(() =>
            bare?.close(),
          );
        },
      },
      { rounds: 7, warmUps: 1 },
    );
    report(`sightkick browser, ${count} tools`, starts, ratio(starts.browser, starts['bare Chromium']));
    await start();

    const client = new Client({ name: 'bench', version: '1.0.0' });
    await client.connect(
      new StdioClientTransport({ command: 'sightkick', args: ['mcp', box.path('app')], env: box.env }),
    );
    const times = await interleave({
      'node -e 0': bareNode(box),
      call: nodeRun(
        box,
        (round) => [CLI, 'call', 'app', 'say_0', '--param', `text=shell ${round}`],
        (stdout, round) => expect(JSON.parse(stdout).value).toBe(`[shell ${round}]`),
      ),
      list: nodeRun(
        box,
        () => [CLI, 'list', 'app'],
        (stdout) => expect(stdout).toContain(`${count} tool(s)`),
      ),
      async 'MCP call'(round) {
        let result;
        const request = { name: 'say_0', arguments: { text: `mcp ${round}` } };
        const elapsed = await timed(async () => (result = await client.callTool(request)));
        expect(result.structuredContent.value).toBe(`[mcp ${round}]`);
        return elapsed;
      },
    });
    report(
      `sightkick call, ${count} tools`,
      times,
      `${added(times, 'call')}, the tool's own time included`,
      ...target(100),
    );
    const read = () =>
      timed(async () => expect((await client.callTool({ name: 'read' })).isError).toBe(false));
    report(
      `what MCP adds, ${count} tools`,
      await interleave({ 'a call that reads one value': read }, { rounds: 101 }),
    );
    await client.close();

    const reloads = await interleave({
      async 'save, then list'(round) {
        const tools = [...manyTools(count - 1), sendTool(`saved_${round}`, [], 'saved')];
        box.write('app/.sightkick/tools.yaml', layerText(tools));
        const check = (stdout) => expect(stdout).toContain(`saved_${round}(`);
        return nodeRun(box, () => [CLI, 'list', 'app'], check)();
      },
    });
    report(`a save, ${count} tools`, reloads);
    await box.sightkick('stop', 'app');
  });
}
