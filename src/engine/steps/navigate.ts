/** The `navigate` step. */
import { literalPath } from '../../ir/route';
import type { StepOf } from '../../ir/types';
import { nextFrame } from '../activity/clock';
import { bare } from '../controls/value';
import { Blocked, Failure } from '../outcomes';
import type { StepContext } from './context';
import { digest } from './digest';
import { isAt } from './view';

/** Clocks and counters change with no help from a router. */
const words = (text = ''): string => text.replace(/\d/g, '');
const pageText = (): string => words(document.body.innerText);
const headline = (): string => words(document.title + (document.querySelector('h1,h2')?.textContent ?? ''));

/**
 * Changes the address as the back button would, and says whether a router drew the new screen. The
 * evidence must be strong: a page that is taken for routed would be left showing the old one.
 */
async function askRouter(context: StepContext, url: URL): Promise<boolean> {
  const earlier = pageText();
  await nextFrame();
  await context.pace.proceed();
  const [text, title, hadHeading] = [pageText(), headline(), document.querySelector('h1,h2')];
  context.touch();
  history.pushState(null, '', url);
  if (navigation.transition) return true;
  dispatchEvent(new PopStateEvent('popstate'));
  await nextFrame();
  // At once, any change in a page that was quiet will do. Later, only a new heading.
  if (text === earlier && pageText() !== text) return true;
  const isRedirected = (): boolean => location.href !== url.href;
  return context.pace.beforeSettled(
    context.timeoutMs,
    () => isRedirected() || (hadHeading && headline() !== title),
  );
}

/** A link that is named after its destination. Another with the same address may sign out or delete. */
function linkTo({ href, pathname }: URL, view = ''): HTMLAnchorElement | undefined {
  const names = [view, pathname.split('/').at(-1)!].map(bare);
  const links = document.querySelectorAll<HTMLAnchorElement>('a[href]:not([target],[download])');
  return [...links].find((link) => link.href === href && link.text.trim() && names.includes(bare(link.text)));
}

export async function navigate(context: StepContext<StepOf<'navigate'>>): Promise<void> {
  const { route } = context.step;
  await digest(context);
  if (isAt(route, context.views) === true) return;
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
  await context.pace.until(context.timeoutMs, () =>
    navigation.transition ? new Blocked(() => 'the router was still at work') : isAt(route, context.views),
  );
}
