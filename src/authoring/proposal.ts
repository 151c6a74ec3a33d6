/** What a tool would wait for after steps that were tried, or fail on. */
import type { LayerDraft } from './layer-draft';
import { viewFor } from './mapping';
import { writeQuery } from './queries';
import { judge, refusalPart } from './recording/outcome';
import type { Aftermath, Feedback, RecordedAction } from './types';
import { steadyPart } from './words';

export interface Proposal {
  /** The bodies of `wait_for` steps, in order. */
  waits: Record<string, string>[];
  /** The page's words, if it refused. */
  refused?: string;
  failOn?: { query: string };
}

const GONE: Feedback['kind'][] = ['removed', 'closed', 'busy'];

/** `typed` are the values that a tool would take as arguments. */
export function propose(
  draft: LayerDraft,
  actions: RecordedAction[],
  aftermath: Aftermath,
  typed: string[],
): Proposal {
  const start = draft.findView(actions.at(-1)!.url);
  const end = viewFor(draft, aftermath, typed);
  const changesView = start !== end && aftermath.url !== actions.at(-1)!.url;
  const outcome = judge(actions, aftermath, changesView);
  if (outcome.refused)
    return {
      waits: [],
      refused: outcome.refused,
      failOn: { query: writeQuery(draft, end, [refusalPart(outcome)!]) },
    };

  const usable = outcome.feedback.flatMap((feedback) => {
    const { kind, key } = feedback;
    if (kind !== 'message' || !key) return feedback;
    const value = steadyPart(key.value, ['{{', ...typed]);
    return value ? { ...feedback, key: { ...key, value } } : [];
  });
  const chosen = [usable.find(({ kind }) => kind === 'busy'), usable.find(({ kind }) => kind !== 'busy')];
  const waits = chosen.flatMap((one) =>
    one ? { query: writeQuery(draft, end, [one]), ...(GONE.includes(one.kind) && { state: 'gone' }) } : [],
  );
  return { waits: changesView ? [{ view: end.name }, ...waits] : waits };
}
