/** A recording, from its start to being kept. */
import { applyAdditions } from '../../authoring/additions';
import { knownCorpus } from '../../authoring/layer';
import { LayerDraft } from '../../authoring/layer-draft';
import { NO_EDITS, planRecording, type Edits, type Plan } from '../../authoring/recording/plan';
import { withAction, withAftermath } from '../../authoring/recording/tidy';
import type { SourceFiles } from '../../compiler/types';
import type { Source } from '../source/store';
import { recorder, replaceFiles, sourceOf, useSession, type Recording } from './session';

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
  const recording: Recording = { layerId, origin, phase: 'starting', actions: [], edits: NO_EDITS };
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
  await replaceFiles(id, compiledFiles, files);
  await discard();
  useSession.setState({
    card: { kind: 'kept', layerId: id, tools: tools.map(({ yaml }) => yaml.name), journey },
  });
}

recorder.listen((event) => {
  if (useSession.getState().recording?.phase === 'review') return;
  if (event.type === 'acted') update(({ actions }) => ({ actions: withAction(actions, event.action) }));
  if (event.type === 'followed')
    update(({ actions }) => ({ actions: withAftermath(actions, event.aftermath) }));
});
