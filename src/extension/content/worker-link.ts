import type { PageRequests } from '../page-messages';
import { connect } from '../rpc';

export const worker = connect<PageRequests>('page', (request) => chrome.runtime.sendMessage(request));

/** For news that needs no answer. It fails only when the extension or the document is going away. */
export function ignoreFailure(): void {}
