#!/usr/bin/env node
/** The commands and their flags. Each command's code is loaded only when it runs. */
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../extension/rpc';
import {
  absolutePath,
  collect,
  collectExtensionId,
  folderUnlessAttached,
  path,
  wholeNumber,
  withoutOptionValue,
} from './arguments';
import { addAuthoringCommands } from './author/commands';
import { downloadDir, withAttachFlags, withBrowserFlags, withCallFlags } from './flags';
import { note } from './output';

const FAILURE = 1;
const WRONG_USAGE = 2;

const MAX_REPEATS = 1000;

const LAYER = 'an app folder, its .sightkick/, or an IR file';
const RUNNING = 'the app folder or IR file that the browser was started on';

const program = new Command('sightkick')
  .description('Give any web page tools that an AI agent can call through WebMCP.')
  .version(version)
  .showHelpAfterError('(add --help for usage)')
  .configureOutput({ outputError: (message, write) => write(withoutOptionValue(message)) })
  .exitOverride();

const command = (name: string, description: string): Command =>
  program.command(name).description(description);

command('build', 'compile a tool layer, and print or write its IR')
  .argument('<dir>', LAYER, path)
  .option('-o, --out <file>', 'write the IR to this file', path)
  .option('--verify', 'check what the tools return against the captured snapshots')
  .option('--no-plans', 'do not check the plans')
  .option('--json', 'print one JSON object with the diagnostics and the IR')
  .action(async (dir, options) => (await import('./commands/build')).build(dir, options));

withBrowserFlags(command('browser', 'start a browser with the layer enabled, and follow saves to the folder'))
  .argument('<dir>', LAYER, path)
  .option('--no-start', 'only refresh the browser that is already running')
  .addOption(new Option('--foreground', 'stay attached until SIGINT or SIGTERM').conflicts('start'))
  // Scripts pass it to other implementations. We load no inspector, so it is already so.
  .addOption(new Option('--no-inspector').hideHelp())
  .action(async (dir, options) => (await import('./commands/browser')).browser(dir, options));

withAttachFlags(command('list', 'list the tools on the current page'))
  .argument('[dir]', RUNNING, path)
  .option('--json', 'print JSON, with input schemas')
  .action(async (dir, options) =>
    (await import('./commands/list')).list(folderUnlessAttached(dir, options, false), options),
  );

withCallFlags(
  withAttachFlags(command('call', 'call a tool on the current page, and print its envelope'))
    .usage('[options] <dir | --attach> <tool>')
    .argument('<dir>', RUNNING, path)
    .argument('[tool]', "the tool's name")
    .option('--param <name=value>', "an argument, or a file's path (repeat a name for a list)", collect)
    .addOption(downloadDir())
    .option('--args <->', 'read arguments from stdin, as a JSON object'),
).action(async (first, second, options) => {
  const [dir, tool] = second === undefined ? [undefined, first] : [first, second];
  if (!options.attach && second === undefined)
    throw new InvalidArgumentError('name an app folder and a tool');
  return (await import('./commands/call')).call(folderUnlessAttached(dir, options), tool, options);
});

addAuthoringCommands(program);

withCallFlags(
  withBrowserFlags(command('test', "run a layer's plans, each from the start URL with clean storage")),
)
  .usage('[options] [dir] [plan...]')
  .argument(
    '[words...]',
    'an app folder (default: the one around here), then names or paths of plans (default: all)',
    (text, earlier?: string[]) => collect(path(text), earlier),
  )
  .option('--param <name=value>', 'an argument for each step that leaves it out (repeatable)', collect)
  .option(
    '--repeat <n>',
    'run each plan this many times, to find flaky tools',
    wholeNumber(1, MAX_REPEATS),
    1,
  )
  .option('--junit <file>', 'write the results as JUnit XML', path)
  .option(
    '--results <dir>',
    "where a failure's screenshot and snapshot go (default: test-results/sightkick in the app)",
    absolutePath,
  )
  .option('--json', 'print the results as JSON, and the progress on stderr')
  .action(async (words, options) => (await import('./commands/test')).test(words ?? [], options));

command('capture', 'save the current page as a snapshot of its view, for build --verify')
  .argument('<dir>', 'the app folder that the browser was started on', path)
  .action(async (dir) => (await import('./commands/capture')).capture(dir));

command('outline', "summarise a layer's journeys, views and tools")
  .argument('<dir>', LAYER, path)
  .option('--json', 'print JSON')
  .action(async (dir, options) => (await import('./commands/outline')).outline(dir, options));

command('explain', 'describe some tools in full')
  .argument('<dir>', LAYER, path)
  .argument('[tool...]', 'tools to describe')
  .option('--journey <name>', "add a journey's tools (repeatable)", collect)
  .option('--view <name>', "add a view's tools (repeatable)", collect)
  .option('--json', 'print JSON')
  .action(async (dir, tools, options) => (await import('./commands/outline')).explain(dir, tools, options));

command('runtime', 'print or write the script with which a site serves its own tools')
  .option('-o, --out <file>', 'write the script to this file', path)
  .action(async (options) => (await import('./commands/runtime')).runtime(options));

withBrowserFlags(
  withCallFlags(withAttachFlags(command('mcp', "serve a layer's tools to an MCP client over stdio"))),
)
  .argument('[dir]', LAYER, path)
  .option('--journey <name>', "list only this journey's tools (repeatable)", collect)
  .option('--view <name>', "list only this view's tools (repeatable)", collect)
  .option('--files <dir>', 'let file params name paths inside this folder', absolutePath)
  .option('--author', 'also offer the tools that look at the page and write the layer')
  .option('--print-config', "print a client's configuration for this command, with absolute paths")
  .action(async (dir, options, self) =>
    (await import('./commands/mcp')).mcp(folderUnlessAttached(dir, options), options, self),
  );

command('connect', 'let the extension in your own browser reach this command, for --attach')
  .option(
    '--id <id>',
    "admit an extension that is not loaded from this package's folder (repeatable)",
    collectExtensionId,
  )
  .option('--profile <dir>', 'also set up a browser that is started with this --user-data-dir', absolutePath)
  .addOption(new Option('--remove', 'undo all of it').conflicts(['id', 'profile']))
  .action(async (options) => (await import('./commands/connect')).connect(options));

command('stop', 'close the browser')
  .argument('[dir]', RUNNING, path)
  .action(async (dir) => (await import('./commands/stop')).stop(dir));

command('demo', 'serve the flights demo, and open it with DevTools on the Sightkick panel')
  .option('--headless', 'walk its journey with no window, and print each envelope')
  .action(async (options) => (await import('./commands/demo')).demo(options));

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') note(`✗ cannot write the output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? undefined : FAILURE);
});

program.parseAsync().catch((error: unknown) => {
  // Commander has printed its own errors, but not one that a command threw.
  const isPrinted = error instanceof CommanderError && !(error instanceof InvalidArgumentError);
  if (!isPrinted) note(`✗ ${messageOf(error)}`);
  process.exitCode = error instanceof CommanderError ? error.exitCode && WRONG_USAGE : FAILURE;
});
