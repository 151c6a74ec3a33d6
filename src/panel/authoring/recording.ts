/** A recording, from its start to being kept. */
import { applyAdditions } from '../../authoring/additions';
import { knownCorpus } from '../../authoring/layer';
import { LayerDraft } from '../../authoring/layer-draft';
import { NO_EDITS, planRecording, type Edits, type Plan } from '../../authoring/recording/plan';
import { withAction, withAftermath } from '../../authoring/recording/tidy';
import type { SourceFiles } from '../../compiler/types';
import { openSource, type Source } from '../source/store';
import { selectLayer, useLibrary, refreshLibrary } from '../state/library';
import { openView, useNavigation } from '../state/navigation';
import { attempt } from '../state/notices';
import { recorder, replaceFiles, sourceOf, useSession, type Recording } from './session';
import { stash, unstash } from './stash';

function update(change: (recording: Recording) => Partial<Recording>): void {
  useSession.setState(({ recording }) => ({
    recording: recording && { ...recording, ...change(recording) },
  }));
}

export const edit = (change: Partial<Edits>): void =>
  update(({ edits }) => ({ edits: { ...edits, ...change } }));

type Table = Exclude<keyof Edits, 'returns'>;

export function editEntry<Name extends Table>(table: Name, id: string, value: Edits[Name][string]): void {
  update(({ edits }) => ({ edits: { ...edits, [table]: { ...edits[table], [id]: value } } }));
}

function typedSoFar(): string[] {
  const actions = useSession.getState().recording?.actions ?? [];
  return actions.flatMap(
    (action) => (action.op === 'fill' && action.entry.type === 'string' && action.entry.value) || [],
  );
}

export async function startRecording(layerId: string, origin: string): Promise<void> {
  const corpus = knownCorpus(sourceOf(layerId).compilation);
  const id = crypto.randomUUID();
  const recording: Recording = { id, layerId, origin, phase: 'starting', actions: [], edits: NO_EDITS };
  useSession.setState({ recording, picking: undefined, card: undefined });
  try {
    await recorder.record(origin, () => ({ corpus, typed: typedSoFar() }));
    update(({ phase }) => (phase === 'starting' ? { phase: 'recording' } : {}));
  } catch (error) {
    await discard();
    throw error;
  }
}

export async function stopRecording(): Promise<void> {
  await recorder.stop();
  if (useSession.getState().recording?.actions.length) update(() => ({ phase: 'review' }));
  else useSession.setState({ recording: undefined });
}

export const isRecording = (): boolean => useSession.getState().recording !== undefined;

/** Shows a recording whose panel was closed. One whose layer has been removed goes with it. */
export async function resumeReview(recording: Recording): Promise<void> {
  const { layerId } = recording;
  await refreshLibrary();
  const layer = useLibrary.getState().library!.layers.find(({ id }) => id === layerId);
  if (!layer?.hasSource) return unstash(recording);
  await Promise.all([openSource(layerId), selectLayer(layerId)]);
  if (isRecording()) return;
  useSession.setState({ recording: { ...recording, phase: 'review' } });
  openView('build');
}

export async function discard(): Promise<void> {
  useSession.setState({ recording: undefined, picking: undefined });
  await recorder.stop();
}

export interface Proposal extends Plan {
  /** The layer's files with the recording merged in. */
  files: SourceFiles;
}

export function propose(
  { compiledFiles, compilation }: Source,
  { actions, edits, phase }: Recording,
): Proposal {
  const draft = new LayerDraft(compiledFiles, compilation);
  const plan = planRecording(draft, actions, edits);
  return {
    ...plan,
    files: phase === 'review' ? applyAdditions(compiledFiles, draft.additions) : compiledFiles,
  };
}

export async function keep(
  { id, compiledFiles }: Source,
  { files, tools, journey }: Proposal,
): Promise<void> {
  let isTaken = false;
  try {
    await replaceFiles(id, compiledFiles, files, () => (isTaken = true));
  } finally {
    // A save that fails is tried again by itself, so a second Keep would add the tools twice.
    if (isTaken) await discard();
  }
  useSession.setState({
    card: { kind: 'kept', layerId: id, tools: tools.map(({ yaml }) => yaml.name), journey },
  });
}

useSession.subscribe(({ recording }, { recording: before }) => {
  if (recording === before) return;
  useNavigation.setState({ recordingPhase: recording?.phase });
  if (recording?.actions.length) attempt(stash(recording));
  else if (before) attempt(unstash(before));
});

recorder.listen((event, tab) => {
  const { recording } = useSession.getState();
  if (!recording || recording.phase === 'review') return;
  const last = recording.actions.at(-1);
  if (event.type === 'acted')
    update(({ actions }) => ({ actions: withAction(actions, { ...event.action, tab }) }));
  if (event.type === 'followed')
    update(({ actions }) => ({ actions: withAftermath(actions, event.aftermath, tab?.id) }));
  if (event.type === 'downloaded' && last)
    update(({ actions }) => ({ actions: actions.with(-1, { ...last, downloads: true }) }));
  if (event.type === 'closing' && last?.tab && last.tab.id === tab?.id)
    update(({ actions }) => ({ actions: actions.with(-1, { ...last, closesTab: true }) }));
});
