/** The commands for writing a layer, and their flags. */
import { Option, type Command } from 'commander';
import { path, webUrl } from '../arguments';
import { withAttachFlags, withBrowserFlags, withCallFlags } from '../flags';

const load = (): Promise<typeof import('../commands/author')> => import('../commands/author');

export function addAuthoringCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    program.command(name).description(description).option('--json', 'print JSON');
  const onPage = (name: string, description: string): Command =>
    withAttachFlags(command(name, description)).option(
      '--dir <dir>',
      'the app folder (default: the one that the working folder is in)',
      path,
    );

  withAttachFlags(command('init', 'start a layer: make its two folders, with a view for a URL'))
    .argument('[dir]', 'the app folder', path, '.')
    .addOption(
      new Option('--url <url>', "a page of the app (with --attach: the current tab's)").argParser(webUrl),
    )
    .action(async (dir, options) => (await load()).init(dir, options));

  withBrowserFlags(
    onPage('open', 'go to a URL or a view, starting the browser if need be, and print its snapshot'),
  )
    .argument('[url|view]', "a full URL, a path or a view's name (default: the start URL)")
    .option('-q, --quiet', 'leave the outline out')
    .action(async (place, options) => (await load()).open(place, options));

  onPage('snapshot', 'print the page as a short outline, with a ref for each element')
    .option(
      '--ref <ref>',
      'show this element only, with all its rows and boxes, longer texts and the addresses of links',
    )
    .option('--all', 'show every row of the page, longer texts and the addresses of links')
    .action(async (options) => (await load()).snapshot(options));

  onPage('screenshot', 'save a picture of the page, with private fields covered')
    .option('-o, --out <file>', 'the PNG file (default: screenshot.png, or the next free name)', path)
    .action(async (options) => (await load()).screenshot(options));

  onPage('query', "print a query's matches and their properties, or why there are none")
    .argument('<query>', 'such as \'Task[title*="milk"] Delete\'')
    .option('--all', 'print every match, and not the first ten')
    .action(async (text, options) => (await load()).query(text, options));

  onPage('map', 'add elements to the corpus, lists and tables included')
    .argument('<ref...>', 'from a snapshot. a12=Name also names it')
    .option('--name <name>', 'the name of its component, for one ref')
    .option('--alone', 'take the element itself, and not the list that it is in')
    .action(async (refs, options) => (await load()).map(refs, options));

  withCallFlags(onPage('try', 'run steps that are not yet a tool, and print what came of them'))
    .argument(
      '<step...>',
      "such as 'fill a3 = Buy milk', 'click Save' or 'click: {query: a7, dialog: accept}'",
    )
    .option('--map', 'add the components that the steps and the proposed wait need to the corpus')
    .action(async (steps, options) => (await load()).tryCommand(steps, options));

  onPage('check', 'test the queries that the tools look for on this page, and exit 1 on a problem')
    .argument('[tool]', 'check only this tool')
    .action(async (tool, options) => (await load()).check(tool, options));

  program
    .command('skills')
    .description('manage the skill that teaches a coding agent to write a layer')
    .command('install')
    .description('write the skill where a coding agent finds it')
    .argument('[dir]', 'a folder of skills (default: .claude/skills and .agents/skills)', path)
    .option('--force', 'replace a copy that has been edited')
    .option('--json', 'print JSON')
    .addOption(new Option('--attach', 'teach the loop in your own browser'))
    .action(async (dir, options) => (await import('../commands/skills')).install(dir, options));
}
