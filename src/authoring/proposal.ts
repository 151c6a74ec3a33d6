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
  /** The last wait is only for a text that is new. */
  isGuess?: boolean;
  /** The page's words, if it refused. */
  refused?: string;
  failOn?: { query: string };
}

const GONE: Feedback['kind'][] = ['removed', 'closed', 'busy'];

interface Given {
  /** The values that a tool would take as arguments. */
  typed: string[];
  /** The query that a password went into. */
  passwordField?: string;
}

export function propose(
  draft: LayerDraft,
  action: RecordedAction,
  aftermath: Aftermath & { guess?: Feedback },
  { typed, passwordField }: Given,
): Proposal {
  const start = draft.findView(action.url);
  const end = viewFor(draft, aftermath, typed);
  const changesView = start !== end && aftermath.url !== action.url;
  const outcome = judge([action], aftermath, changesView);
  if (outcome.refused)
    return {
      waits: [],
      refused: outcome.refused,
      failOn: { query: writeQuery(draft, end, [refusalPart(outcome)!]) },
    };

  if (passwordField && !changesView && !aftermath.asksPassword)
    return { waits: [{ query: passwordField, state: 'gone' }] };

  const usable = outcome.feedback.flatMap((feedback) => {
    const { kind, key } = feedback;
    if (kind !== 'message' || !key) return feedback;
    const value = steadyPart(key.value, ['{{', ...typed]);
    return value ? { ...feedback, key: { ...key, value } } : [];
  });
  const sign = usable.find(({ kind }) => kind !== 'busy');
  const guess = sign || changesView ? undefined : aftermath.guess;
  const chosen = [usable.find(({ kind }) => kind === 'busy'), sign ?? guess];
  const waits = chosen.flatMap((one) =>
    one ? { query: writeQuery(draft, end, [one]), ...(GONE.includes(one.kind) && { state: 'gone' }) } : [],
  );
  return { waits: changesView ? [{ view: end.name }, ...waits] : waits, ...(guess && { isGuess: true }) };
}
