/** Runs in the page's own world, which it shares with the page. It holds no layer and no authority. */
import { serveTracker } from '../../engine/activity/tracker/serve';
import { bridge } from '../../engine/bridge';
import { servePageHooks } from '../../engine/page-hooks';
import { serveTabHooks } from '../../engine/tab-hooks';
import { serveSurface } from '../../webmcp/bridged-surface';

const presence = bridge<{ present(detail: null): boolean }>();

if (!presence.send('present', null)) {
  presence.on('present', () => true);
  serveTracker();
  servePageHooks();
  serveTabHooks();
  serveSurface();
}
