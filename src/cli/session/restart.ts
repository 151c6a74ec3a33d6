import type { Cdp } from '../browser/cdp';
import { freshTabs } from '../browser/fresh-tab';
import { navigate } from '../browser/tabs';
import type { Driver } from './driver';
import type { PageState, SessionConfig } from './protocol';

export type Restart = (
  handlers: Pick<ReturnType<Driver['handlers']>, 'open' | 'page'>,
  devtools?: boolean,
) => Promise<PageState>;

/** Begins again on the start URL, in a new tab. Storage is wiped, unless the profile is a person's. */
export function restarter(cdp: Cdp, { startUrl: url, launch }: SessionConfig, profile: string): Restart {
  const freshTab = freshTabs(cdp, launch.profile ? undefined : profile);
  let isEnabled = false;
  return async ({ open, page }, devtools) => {
    const targetId = await freshTab();
    // `open` also reads the whole folder again, plans and all, which would grow with their square.
    if (isEnabled && !devtools) return navigate(cdp, targetId, url).then(() => page());
    isEnabled = true;
    return open({ url, devtools });
  };
}
