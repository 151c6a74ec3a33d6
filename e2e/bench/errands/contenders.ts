/**
 * Each opens a browser on the app's first page, and gives `{perform(n), close(), definitions?}`. `say` is told
 * what the agent wrote and what it read in each call.
 */
import { CLI } from '../../cli/sandbox';
import { connectMcp, startAgentBrowser, startPlaywrightMcp } from '../peers/drivers';
import { bareProtocol } from './floor';

const counted =
  (mcp, say) =>
  async (name, args = {}) =>
    say(name + JSON.stringify(args), await mcp.call(name, args));

/** The newest ref of a target in what the agent has been shown. */
function refOf(target, looks) {
  const isIts = new RegExp(`${target.role} "[^"\\w]*${target.name}.*ref=(\\w+)`, 'i');
  const ref = looks.map((look) => isIts.exec(look)?.[1]).findLast(Boolean);
  if (!ref) throw new Error(`no ${target.role} "${target.name}" in:\n${looks.at(-1)}`);
  return ref;
}

async function sightkick({ box, errand, url, say }) {
  const mcp = await connectMcp(box, process.execPath, [
    CLI,
    'mcp',
    errand.app.folder,
    '--headless',
    '--url',
    url,
  ]);
  await mcp.call('sightkick_open', { url });
  const call = counted(mcp, say);
  return {
    ...mcp,
    async perform(n) {
      for (const [name, args] of errand.calls(n)) await call(name, args);
    },
  };
}

/** One `batch` for each turn, which ends with the next turn's look. */
async function agentBrowser({ box, errand, url, say }) {
  const { run, close } = startAgentBrowser(box);
  await run('batch', '--bail', 'set viewport 1440 900', `open ${url}`, `wait ${errand.ready}`);
  const batch = async (commands) =>
    say(
      `agent-browser batch --bail ${commands.map((one) => `'${one}'`).join(' ')}`,
      await run('batch', '--bail', ...commands),
    );
  const LOOK = 'snapshot -i -c';
  return {
    close,
    async perform(n) {
      const looks = [await batch([LOOK])];
      const at = (target) => (target.role ? `@${refOf(target, looks)}` : `"${target}"`);
      const commandOf = ({ fill, text, click, hover, press, condition }) =>
        (fill && `fill ${at(fill)} "${text}"`) ||
        (click && `click ${at(click)}`) ||
        (hover && `hover ${at(hover)}`) ||
        (press && `press ${press}`) ||
        `wait --fn "Boolean(${condition})"`;
      const turns = errand.turns(n);
      for (const turn of turns) {
        // A click on a page that is still being laid out would miss.
        const ending = [
          turn.until && `wait --text "${turn.until}"`,
          ...(turn === turns.at(-1) ? [] : ['wait --load load', LOOK]),
        ];
        looks.push(await batch([...turn.actions.map(commandOf), ...ending.filter(Boolean)]));
      }
    },
  };
}

const waitingFor = (condition) => [
  'browser_run_code_unsafe',
  { code: `(page) => page.waitForFunction("Boolean(${condition})").then(() => {})` },
];

/** With no pause after an action, and nothing in a result that was not asked for. */
const playwrightMcp =
  (look) =>
  async ({ box, errand, url, say }) => {
    const lean = ['--snapshot-mode', 'none', '--codegen', 'none', '--timeout-settle', '0'];
    const mcp = await startPlaywrightMcp(box, ...lean, '--viewport-size', '1440x900');
    await mcp.call('browser_navigate', { url });
    await mcp.call(...waitingFor(`document.querySelector('${errand.ready}')`));
    const call = counted(mcp, say);
    return {
      ...mcp,
      async perform(n) {
        for (const { actions, until } of errand.turns(n)) {
          const targets = actions.map(({ fill, click, hover }) => fill ?? click ?? hover);
          const looks = [await call(...look(targets.filter((target) => target?.role)))];
          const at = (target) => (target.role ? refOf(target, looks) : target);
          for (const [i, { fill, text, click, hover, press, condition }] of actions.entries()) {
            const submit = Boolean(actions[i + 1]?.press) || undefined;
            if (fill) await call('browser_type', { target: at(fill), text, submit });
            if (click) await call('browser_click', { target: at(click) });
            if (hover) await call('browser_hover', { target: at(hover) });
            if (condition) await call(...waitingFor(condition));
            if (press && !actions[i - 1].fill) await call('browser_press_key', { key: press });
          }
          if (until) await call('browser_wait_for', { text: until });
        }
      },
    };
  };

const wholePage = () => ['browser_snapshot'];

/** As if the agent guessed the name of everything that it needs, on a page that it has not seen. */
const rightWords = (targets) => [
  'browser_find',
  { regex: `/${targets.map(({ role, name }) => `${role} "\\W*${name}`).join('|') || 'textbox'}/i` },
];

export const CONTENDERS = {
  Sightkick: sightkick,
  floor: bareProtocol,
  'agent-browser': agentBrowser,
  'Playwright MCP': playwrightMcp(wholePage),
  'Playwright MCP, by find': playwrightMcp(rightWords),
};
