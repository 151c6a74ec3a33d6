import { literalPath, matchesRoute } from '../../ir/route';
import { expand } from '../../ir/template';
import { Blocked, Failure } from '../outcomes';
import type { ActionContext } from './context';

export async function navigate(context: ActionContext): Promise<void> {
  const route = context.step.route!;
  if (matchesRoute(route, location)) return;
  const path = literalPath(route);
  if (!path) throw new Failure(`the route ${route} names no one address; use goto, or click a link`);
  const { href } = new URL(path, location.origin);
  const link = [...document.querySelectorAll<HTMLAnchorElement>('a[href]:not([target],[download])')].find(
    (a) => a.href === href,
  );
  context.touch();
  if (link) link.click();
  else location.assign(href);
  await context.until(
    () =>
      matchesRoute(route, location) ||
      new Blocked(() => `the page was at ${location.pathname}, not ${route},`),
  );
}

export async function goto(context: ActionContext): Promise<void> {
  const { step, tool, args } = context;
  const encode = (text: string, name: string): string => {
    if (tool.inputSchema.properties[name]?.enum) return text;
    if (text === '.' || text === '..') throw new Failure(`argument "${name}" cannot be "${text}" in a URL`);
    return encodeURIComponent(text.toWellFormed());
  };
  const url = URL.parse(expand(step.url!, args, encode), location.href);
  if (!url || !/^https?:$/.test(url.protocol)) throw new Failure('only an http or https URL can be opened');
  // An origin that stays the same whatever the arguments are is the author's own choice.
  const isAuthors = ['1', '2'].every(
    (filler) =>
      URL.parse(
        expand(step.url!, args, () => filler),
        location.href,
      )?.origin === url.origin,
  );
  if (!isAuthors && url.origin !== location.origin && !(await context.mayVisit(url.origin))) {
    throw new Failure(`the arguments lead to ${url.origin}, where this layer is not enabled`);
  }
  context.touch();
  location.assign(url);
}
