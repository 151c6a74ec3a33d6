/** The flags that several commands take. */
import { Command, Option } from 'commander';
import { DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS } from '../ir/vocabulary';
import { absolutePath, collect, collectFlag, collectPaths, webUrl, wholeNumber } from './arguments';

export const downloadDir = (): Option =>
  new Option(
    '--download-dir <dir>',
    "put a tool's download here (default: the browser's own folder)",
  ).argParser(absolutePath);

export const withBrowserFlags = (target: Command): Command =>
  target
    .option('--url <url>', "the page to open (default: the url of the corpus's home view)", webUrl)
    .option('--webmcp', "turn on the browser's native WebMCP (default)")
    .option('--no-webmcp', 'turn it off, so that tools go on the polyfill')
    .option('--headless', 'show no window')
    .option('--profile <dir>', 'keep logins and storage in this browser profile', absolutePath)
    .option('--cdp-port <port>', 'open a debugging port on loopback', wholeNumber(1, 65535))
    .option('--chrome-flag <flag>', 'pass a flag to the browser (repeatable)', collectFlag)
    .option(
      '--extensions <dirs>',
      'load more unpacked extensions (comma-separated, repeatable)',
      collectPaths,
    )
    .addOption(downloadDir())
    .option('--devtools', 'open DevTools on the Sightkick panel');

export const withCallFlags = (target: Command): Command =>
  target
    .addOption(
      new Option('--via <way>', "webmcp calls the page's tool; cli sends real input, from any URL")
        .choices(['webmcp', 'cli'])
        .default('webmcp'),
    )
    .option(
      '--timeout-ms <ms>',
      `how long a step may wait, unless it sets its own limit (default: ${DEFAULT_TIMEOUT_MS})`,
      wholeNumber(1, MAX_TIMEOUT_MS),
    )
    .option(
      '--param-env <NAME=VARIABLE>',
      'a secret argument, read from an environment variable (repeatable)',
      collect,
    );

export function withAttachFlags(target: Command): Command {
  const starting = withBrowserFlags(new Command())
    .options.map((option) => option.attributeName())
    .filter((name) => name !== 'downloadDir');
  const implying = (flags: string, description: string): Option =>
    new Option(flags, description).implies({ attach: true });
  return target
    .addOption(
      new Option('--attach', 'use your own browser and its layers, in place of a folder').conflicts(starting),
    )
    .addOption(implying('--browser <name>', 'which profile to attach to, as its popup names it'))
    .addOption(implying('--layer <name>', "attach to this layer's sites only"));
}
