/** The bulk of the engine. It is put into a page when its first run begins, so most page loads never pay for it. */
import type { SendInput } from '../../engine/input/commands';
import { createRealDevice } from '../../engine/input/real';
import { createSyntheticDevice } from '../../engine/input/synthetic';
import { watchedShadows } from '../../engine/query/shadows';
import type { Call } from '../../engine/run/call';
import { recording, recordOf } from '../../engine/run/history';
import { withOutlook } from '../../engine/run/outlook';
import { reachesOutside, type OutsideLink } from '../../engine/run/outside';
import { RoamingRun } from '../../engine/run/roaming-run';
import { Run, type Host } from '../../engine/run/run';
import type { RunFactory } from '../../engine/run/runner';
import { stepping } from '../../engine/run/stepping';
import { Timeline } from '../../engine/run/timeline';
import { OVERLAY_TAG } from '../../ir/vocabulary';

/** What the content script does for the engine. */
export interface Services extends Pick<Host, 'handOver' | 'mayVisit' | 'observers' | 'unseenWork'> {
  realInput(call: Call): SendInput;
  outsideLink: OutsideLink;
}

export interface Engine {
  runsWith(services: Services): RunFactory;
  recordOf: typeof recordOf;
}

declare global {
  var sightkickEngine: Engine | undefined;
}

globalThis.sightkickEngine = {
  recordOf,
  runsWith(services) {
    const shadows = watchedShadows((element) =>
      element instanceof SVGElement || element.localName === OVERLAY_TAG
        ? null
        : chrome.dom.openOrClosedShadowRoot(element as HTMLElement),
    );
    const host: Host = {
      ...services,
      shadows,
      Trace: Timeline,
      handOver: (checkpoint, run) =>
        services.handOver(withOutlook(checkpoint, run.navigation.destination), run),
      deviceFor: (call, dom) =>
        call.input === 'real' ? createRealDevice(dom, services.realInput(call)) : createSyntheticDevice(dom),
      observers: [recording, ...services.observers, stepping],
    };
    return (call, navigation, progress) =>
      reachesOutside(call.tool)
        ? new RoamingRun(call, host, navigation, progress, services.outsideLink)
        : new Run(call, host, navigation, progress);
  },
};
