/** The status that each tab's page came with. No script of ours may ask a page where no layer is enabled. */

const answers = new Map<number, { origin: string; status: number; at: number }>();

/** Nothing is kept of a load that comes while no run is open. */
export function watchStatuses(hasOpenRun: () => Promise<boolean>): void {
  const note = async ({
    tabId,
    url,
    statusCode,
    timeStamp,
  }: chrome.webRequest.OnResponseStartedDetails): Promise<void> => {
    if (await hasOpenRun())
      answers.set(tabId, { origin: new URL(url).origin, status: statusCode, at: timeStamp });
    else answers.clear();
  };
  chrome.webRequest.onResponseStarted.addListener((details) => void note(details), {
    urls: ['*://*/*'],
    types: ['main_frame'],
  });
}

/** Of a page on `origin` that has come since that time. Unknown for one that a service worker served. */
export function statusOf(tabId: number, origin: string, since: number): number | undefined {
  const answer = answers.get(tabId);
  return answer?.origin === origin && answer.at >= since ? answer.status : undefined;
}
