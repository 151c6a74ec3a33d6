import { literalPath, matchesRoute } from '../../ir/route';
import { expand } from '../../ir/template';
import { Blocked, Failure } from '../outcomes';
import { nextFrame } from '../activity/clock';
import { isAt } from './wait-for';
import type { ActionContext } from './context';
import { bare } from '../controls/value';

/** How long a router that loads code or data first has to show that it is there. */
const SLOW_ROUTER_MS = 300;

/** Clocks and counters change with no help from a router. */
const words = (text = ''): string => text.replace(/\d/g, '');
const pageText = (): string => words(document.body.innerText);
const headline = (): string => words(document.title + (document.querySelector('h1,h2')?.textContent ?? ''));

/**
 * Changes the address as the back button would, and says whether a router drew the new screen. The
 * evidence must be strong: a page that is taken for routed would be left showing the old one.
 */
async function askRouter(context: ActionContext, url: URL): Promise<boolean> {
  const earlier = pageText();
  await nextFrame();
  await context.proceed();
  const [text, title, hadHeading] = [pageText(), headline(), document.querySelector('h1,h2')];
  context.touch();
  history.pushState(null, '', url);
  if (navigation.transition) return true;
  dispatchEvent(new PopStateEvent('popstate'));
  await nextFrame();
  // At once, any change in a page that was quiet will do. Later, only a new heading.
  if (text === earlier && pageText() !== text) return true;
  const isRedirected = (): boolean => location.href !== url.href;
  return context.within(SLOW_ROUTER_MS, () => isRedirected() || (hadHeading && headline() !== title));
}

/** A link that is named after its destination. Another with the same address may sign out or delete. */
function linkTo({ href, pathname }: URL, view = ''): HTMLAnchorElement | undefined {
  const names = [view, pathname.split('/').at(-1)!].map(bare);
  const links = document.querySelectorAll<HTMLAnchorElement>('a[href]:not([target],[download])');
  return [...links].find((link) => link.href === href && link.text.trim() && names.includes(bare(link.text)));
}

export async function navigate(context: ActionContext): Promise<void> {
  const route = context.step.route!;
  if (matchesRoute(route, location)) return;
  const path = literalPath(route);
  if (!path) throw new Failure(`the route ${route} names no one address; use goto, or click a link`);
  const url = new URL(path, location.origin);
  const [from, state] = [location.href, history.state as unknown];
  if (url.hash && url.pathname === location.pathname) {
    context.touch();
    location.hash = url.hash;
    await nextFrame();
  } else if (!(await askRouter(context, url))) {
    history.replaceState(state, '', from);
    // Some routers answer only their own links. Otherwise the page replaces the entry that we added.
    const link = linkTo(url, context.step.view);
    if (link) link.click();
    else location.replace(url);
  }
  await context.until(context.timeoutMs, () =>
    navigation.transition ? new Blocked(() => 'the router was still at work') : isAt(route),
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
  if (!isAuthors && url.origin !== location.origin && !(await context.host.mayVisit?.(url.origin))) {
    throw new Failure(`the arguments lead to ${url.origin}, where this layer is not enabled`);
  }
  context.touch();
  location.assign(url);
}
