/** The inspected page, as the editor, the query console, the page check and Build reach it. */
import { NO_PRIVACY } from '../../extension/inspector/client';
import type { Lookup, PrivacySource, ShowOptions } from '../../extension/inspector/commands';
import { inspector } from '../state/highlight';
import { currentLayer } from '../state/library';
import { useNavigation, type ViewName } from '../state/navigation';
import { useTab } from '../state/tab';

export function privacy(): PrivacySource {
  const ir = currentLayer()?.ir;
  return ir ? { views: ir.views, privacy: ir.privacy } : NO_PRIVACY;
}

export const pageAddress = (): URL | undefined => URL.parse(useTab.getState().status?.url ?? '') ?? undefined;

export function highlight({ query, args, every }: Lookup, label: string, options?: ShowOptions): void {
  void inspector.highlightQuery(query, args, label, { ...options, every, privacy: privacy() });
}

export const clearHighlight = (): void => void inspector.clearHighlight();

const POLL_MS = 500;
/** On a page that is slow to search, polling takes no more than this share of its time. */
const MOST_OF_PAGE_TIME = 0.1;

/** Runs `look` now and then again and again while the view is on screen. It must not reject. */
export function pollPage(look: () => Promise<void>, signal: AbortSignal, view: ViewName = 'source'): void {
  const next = async (): Promise<void> => {
    if (signal.aborted) return;
    const start = performance.now();
    if (useNavigation.getState().view === view && document.body.offsetWidth > 0) await look();
    setTimeout(next, Math.max(POLL_MS, (performance.now() - start) / MOST_OF_PAGE_TIME));
  };
  void next();
}
