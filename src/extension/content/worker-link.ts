import { sleep } from '../../engine/activity/clock';
import type { PageRequests, RunReport } from '../page-messages';
import { connect } from '../rpc';

export const worker = connect<PageRequests>('page', (request) => chrome.runtime.sendMessage(request));

/** For news that needs no answer. It fails only when the extension or the document is going away. */
export function ignoreFailure(): void {}

const REPORT_RETRY_MS = [50, 250, 1000, 3000];

/** A worker that is stopping loses what it is sent. A run's end has no later report, so it is sent again. */
export async function sendReports(reports: RunReport[]): Promise<void> {
  let unsent = reports;
  for (const pause of REPORT_RETRY_MS) {
    try {
      return await worker.report(unsent);
    } catch {
      unsent = unsent.filter(({ run }) => run.envelope);
      if (!unsent.length || !chrome.runtime?.id) return;
      await sleep(pause);
    }
  }
}
