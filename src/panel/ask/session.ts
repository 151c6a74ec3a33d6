/** The panel's one conversation, and the person's choices for it. All but the model's settings is memory only. */
import { create, useStore } from 'zustand';
import { clearTrail } from '../state/runs';
import { inspectedPage } from './inspected-page';
import type { Surroundings } from './loop/calls';
import { Conversation } from './loop/conversation';
import { callsIn, type Totals, type TranscriptState } from './loop/transcript';
import { isSameModel } from './model/providers';
import { forgetSettings, storedSettings, storeSettings, type Settings } from './model/settings';

const MOST_EARLIER = 10;

/** What is left of a conversation, to compare the next with. */
export interface Attempt extends Totals {
  id: string;
  goal: string;
  model: string;
  guidance: 'given' | 'withheld' | 'partly';
  failures: number;
  hasAnswered: boolean;
}

interface Session {
  settings?: Settings;
  isChoosingModel: boolean;
  givesGuidance: boolean;
  isSlow: boolean;
  draft: string;
  conversation: Conversation;
  /** Newest first. */
  earlier: Attempt[];
}

const surroundings: Surroundings = {
  page: inspectedPage((): boolean => useSession.getState().isSlow),
  secrets: new Set(),
  givesGuidance: (): boolean => useSession.getState().givesGuidance,
};

export const useSession = create<Session>(() => ({
  settings: storedSettings(),
  isChoosingModel: false,
  givesGuidance: true,
  isSlow: false,
  draft: '',
  conversation: new Conversation(surroundings),
  earlier: [],
}));

export const useTranscript = (): TranscriptState =>
  useStore(useSession(({ conversation }) => conversation.transcript.store));

export const chooseModel = (): void => useSession.setState({ isChoosingModel: true });

export function send(): void {
  const { conversation, settings, draft } = useSession.getState();
  if (!conversation.transcript.state.entries.length) clearTrail();
  useSession.setState({ draft: '' });
  void conversation.send(draft.trim(), settings!);
}

export function resume(): void {
  const { conversation, settings } = useSession.getState();
  void conversation.resume(settings!);
}

function attemptOf({ entries, totals, phase }: TranscriptState, model: string): Attempt[] {
  const [first] = entries;
  if (first?.kind !== 'person' || !totals.calls) return [];
  const calls = callsIn(entries);
  const ended = calls.filter(({ state }) => state === 'ended');
  const withheld = ended.filter(({ withholdsGuidance }) => withholdsGuidance).length;
  const guidance = !withheld ? 'given' : withheld === ended.length ? 'withheld' : 'partly';
  const failures = calls.filter(({ envelope }) => !envelope?.ok).length;
  return [
    { ...totals, id: first.id, goal: first.text, model, guidance, failures, hasAnswered: phase === 'idle' },
  ];
}

export function startOver(): void {
  const { conversation, settings, earlier } = useSession.getState();
  conversation.stop();
  useSession.setState({
    conversation: new Conversation(surroundings),
    earlier: [...attemptOf(conversation.transcript.state, settings?.model ?? ''), ...earlier].slice(
      0,
      MOST_EARLIER,
    ),
  });
}

/** What one model has been told and has signed is not handed to another. */
export function endsConversation(next: Settings): boolean {
  const { conversation, settings } = useSession.getState();
  return conversation.hasReplies && !isSameModel(settings!, next);
}

export function saveSettings(settings: Settings): void {
  if (endsConversation(settings)) startOver();
  useSession.setState({ settings, isChoosingModel: false });
  storeSettings(settings);
}

export function forgetModel(): void {
  startOver();
  useSession.setState({ settings: undefined, isChoosingModel: false });
  forgetSettings();
}
