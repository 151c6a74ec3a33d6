/** Makes the arguments of `sightkick call` what its tool declares: lists, and files in place of paths. */
import { InvalidArgumentError } from 'commander';
import { takesFiles } from '../ir/file';
import type { Tool } from '../ir/types';
import { anywhere, FileRefused, withLocalFiles } from './local-files';
import { warn } from './output';
import type { Session } from './session/client';
import { takesList } from './session/typed-args';

type Args = Record<string, unknown>;
type Browser = Pick<Session, 'layers' | 'page'>;

export interface Given {
  /** By name, the values of each `--param`. */
  words: Record<string, string[]>;
  /** All the arguments, those included. */
  args: Args;
}

const hasFiles = ({ inputSchema }: Tool): boolean => Object.values(inputSchema.properties).some(takesFiles);

async function pageOf(browser: Browser): ReturnType<Browser['page']> {
  const page = await browser.page({ opensTab: true });
  warn(page.warnings);
  return page;
}

function listed(words: Given['words'], isList: (name: string) => boolean): Args {
  const entries = Object.entries(words).map(([name, values]) => {
    if (isList(name)) return [name, values];
    if (values.length > 1)
      throw new InvalidArgumentError(`--param ${name} is given twice, and is not a list`);
    return [name, values[0]];
  });
  return Object.fromEntries(entries) as Args;
}

/** A key in base64 that lacks its `name=` reads as a name with only padding behind it, which must not be quoted. */
function refuseBareKeys({ name, inputSchema: { properties } }: Tool, words: Given['words']): void {
  const isBareKey = ([param, [value]]: [string, string[]]): boolean =>
    !Object.hasOwn(properties, param) && /^=?$/.test(value!);
  if (Object.entries(words).some(isBareKey))
    throw new InvalidArgumentError(
      `each --param must be written name=value (${name} takes ${Object.keys(properties).join(', ') || 'none'})`,
    );
}

/** A page's own tool gets no file, or any page could have a word taken for a path. */
async function forPagesOwn(browser: Browser, name: string, { words, args }: Given): Promise<Args> {
  const isRepeated = (param: string): boolean => words[param]!.length > 1;
  const offered = Object.keys(words).some(isRepeated) ? (await pageOf(browser)).offered : [];
  const tool = offered.find((one) => one.name === name);
  return { ...args, ...listed(words, (param) => isRepeated(param) && (!tool || takesList(tool, param))) };
}

/** In a folder's browser the tool is the first layer's. In an attached one it may be any layer's. */
export async function callArguments(
  browser: Browser,
  name: string,
  given: Given,
  isAttached = false,
): Promise<Args> {
  if (!Object.keys(given.args).length) return {};
  const layers = (await browser.layers()).slice(0, isAttached ? undefined : 1);
  const tools = layers.flatMap(({ ir }) => ir.tools.filter((tool) => tool.name === name));
  const [tool] = tools;
  if (!tool) return forPagesOwn(browser, name, given);
  if (tools.length === 1) refuseBareKeys(tool, given.words);
  const args = { ...given.args, ...listed(given.words, (param) => takesList(tool, param)) };
  if (!tools.some(hasFiles)) return args;
  if (tools.length > 1) throw new InvalidArgumentError(`several layers have a tool "${name}"; add --layer`);
  // Elsewhere the page could take the tool's name, and so its files.
  if (!isAttached && !(await pageOf(browser)).enabled)
    throw new FileRefused('the layer is not enabled on the current page');
  return withLocalFiles(tool, args, anywhere);
}
