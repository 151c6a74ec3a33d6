/** Watches how the page answers a trial, as the recorder does for a person's action. */
import { Before } from '../../authoring/page/before';
import { FeedbackWatcher } from '../../authoring/page/feedback';
import { PASSWORD } from '../../authoring/page/kinds';
import type { Lens } from '../../authoring/page/lens';
import { placeOf } from '../../authoring/page/place';
import { targetFor } from '../../authoring/page/target';
import type { Aftermath } from '../../authoring/types';
import { isRendered } from '../../engine/dom';

/** A trial whose caller has gone must not leave the page watched. */
const WATCH_LIMIT_MS = 180_000;

let watch: { watcher: FeedbackWatcher; observer: MutationObserver; acted?: Element } | undefined;

const byValue = (typed: string[]): Map<string, string> => new Map(typed.map((value) => [value, value]));

export function beginWatch(lens: Lens, typed: string[], acted?: Element): void {
  watch?.observer.disconnect();
  const [row] = acted ? targetFor(lens, acted).parts : [];
  const inRow = acted && row?.key?.kind === 'row' ? { element: acted, row } : undefined;
  const watcher = new FeedbackWatcher(lens, byValue(typed), new Before(lens, acted), acted, inRow);
  const observer = new MutationObserver(() => watcher.notePassing());
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  setTimeout(() => observer.disconnect(), WATCH_LIMIT_MS);
  watch = { watcher, observer, acted };
}

/** In a document that the trial has loaded, everything is new. */
export function endWatch(lens: Lens, typed: string[]): Aftermath {
  const { watcher = new FeedbackWatcher(lens, byValue(typed)), observer, acted } = watch ?? {};
  observer?.disconnect();
  watch = undefined;
  return {
    ...placeOf(lens),
    reacted: true,
    navigated: !observer,
    stayed: acted !== undefined && isRendered(acted),
    feedback: watcher.assess(lens),
    alarms: watcher.alarms(lens),
    asksPassword: lens.shown(PASSWORD).length > 0,
  };
}
