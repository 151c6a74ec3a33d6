/** The `goto` step. */
import { expand } from '../../ir/template';
import type { StepOf } from '../../ir/types';
import { withoutOmitted } from '../../ir/url-template';
import { Failure } from '../outcomes';
import type { StepContext } from './context';
import { digest } from './digest';

export async function goto(context: StepContext<StepOf<'goto'>>): Promise<void> {
  const { step, tool, args } = context;
  const encode = (text: string, name: string): string => {
    if (tool!.inputSchema.properties[name]?.enum) return text;
    if (text === '.' || text === '..') throw new Failure(`argument "${name}" cannot be "${text}" in a URL`);
    return encodeURIComponent(text.toWellFormed());
  };
  await digest(context);
  const template = withoutOmitted(step.url, args);
  const urlWith = (write: typeof encode): URL | null =>
    URL.parse(expand(template, args, write), location.href);
  const url = urlWith(encode);
  if (!url || !/^https?:$/.test(url.protocol)) throw new Failure('only an http or https URL can be opened');
  // An origin that stays the same whatever the arguments are is the author's own choice.
  const isAuthors = ['1', '2'].every((filler) => urlWith(() => filler)?.origin === url.origin);
  if (!isAuthors && url.origin !== location.origin && !(await context.mayVisit(url.origin)))
    throw new Failure(`the arguments lead to ${url.origin}, where this layer is not enabled`);
  context.touch();
  context.journal.headedFor = url.href;
  location.assign(url);
}
