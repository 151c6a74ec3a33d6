/** The `goto` step. */
import { singleOf } from '../../ir/params';
import { expand, PLACEHOLDER } from '../../ir/template';
import type { StepOf } from '../../ir/types';
import { withoutOmitted } from '../../ir/url-template';
import { Failure } from '../outcomes';
import { tabHooks } from '../tab-hooks';
import type { StepContext } from './context';
import { digest } from './digest';

/** A path that brings its own first slash needs none before it. */
const AFTER_SLASH = new RegExp(`/${PLACEHOLDER.source}`, 'g');

export async function goto(context: StepContext<StepOf<'goto'>>): Promise<void> {
  const { step, tool, args } = context;
  const isPath = (name: string): boolean | undefined => tool!.paths?.includes(name);
  const encode = (text: string, name: string): string => {
    if (singleOf(tool!.inputSchema.properties[name]!).enum) return text;
    if (text === '.' || text === '..') throw new Failure(`argument "${name}" cannot be "${text}" in a URL`);
    const encoded = encodeURIComponent(text.toWellFormed());
    return isPath(name) ? encoded.replaceAll('%2F', '/') : encoded;
  };
  await digest(context);
  const template = withoutOmitted(step.url, args).replace(AFTER_SLASH, (written, name: string) =>
    isPath(name) && (args[name] as string).startsWith('/') ? written.slice(1) : written,
  );
  const urlWith = (write: typeof encode): URL | null =>
    URL.parse(expand(template, args, write), location.href);
  const url = urlWith(encode);
  if (!url || !/^https?:$/.test(url.protocol)) throw new Failure('only an http or https URL can be opened');
  if (urlWith((text, name) => (isPath(name) ? '' : encode(text, name)))?.origin !== url.origin)
    throw new Failure('a path cannot lead to another origin');
  // An origin that stays the same whatever the arguments are is the author's own choice.
  const isAuthors = ['1', '2'].every(
    (filler) => urlWith((_, name) => (isPath(name) ? '' : filler))?.origin === url.origin,
  );
  if (!isAuthors && url.origin !== location.origin && !(await context.mayVisit(url.origin)))
    throw new Failure(`the arguments lead to ${url.origin}, where this layer is not enabled`);
  context.touch();
  context.journal.headedFor = url.href;
  if (!step.opens) location.assign(url);
  // This world may open a tab at will, so a call through the page must leave that to the page's.
  else if (context.device.isTrusted) open(url, '_blank', 'noopener');
  else tabHooks.send('openTab', url.href);
}
