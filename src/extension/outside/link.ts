/** The content script's end of `serve.ts`. */
import { sleep } from '../../engine/activity/clock';
import type { OutsideRequests } from '../../engine/run/outside';
import { connect } from '../rpc';

const RETRY_MS = 100;
/** Each stop of the worker cuts off a request that waits for the end of a long run. */
const MAX_TRIES = 100;

/** A worker that stops loses what it was asked, so each request can be made twice. */
export const outsideLink = connect<OutsideRequests>('outside', async (request) => {
  for (let tries = 1; ; tries++) {
    try {
      return await chrome.runtime.sendMessage(request);
    } catch (cause) {
      if (tries === MAX_TRIES || !chrome.runtime?.id) throw new Error('the extension stopped', { cause });
      await sleep(RETRY_MS);
    }
  }
});
