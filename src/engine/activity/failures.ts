/** Which failed request, if any, explains what the page shows. */
import { isSameSite, REFUSED, type Exchange } from './work';

function counts(failed: Exchange, exchanges: Exchange[], pageUrl: string): boolean {
  const succeeded = exchanges.filter(({ failure }) => failure === undefined);
  // An app that goes on after a 401, a 404 or a refusal had expected it.
  if (failed.failure! >= REFUSED && failed.failure! < 500)
    return !succeeded.some(
      ({ beganAt, isWrite }) => beganAt > failed.beganAt && (isWrite || !failed.isWrite),
    );
  if (failed.failure || !failed.isWrite || isSameSite(failed.url, pageUrl)) return true;
  // What cannot be posted to another site is most likely blocked analytics, unless that site has answered before.
  return succeeded.some(({ url }) => isSameSite(url, failed.url));
}

/** Among the requests of `fromTurn` and later. */
export function failureSince(fromTurn: number, exchanges: Exchange[], pageUrl: string): Exchange | undefined {
  return exchanges.findLast(
    (exchange) =>
      exchange.turn >= fromTurn && exchange.failure !== undefined && counts(exchange, exchanges, pageUrl),
  );
}

export const describeFailure = ({ label, failure }: Exchange): string =>
  failure
    ? `${label} was answered with ${failure === REFUSED ? 'a report of failure' : `status ${failure}`}`
    : `${label} failed`;
