/** Picking an element: for the corpus, for what a tool returns, or to repair a component. */
import { applyAdditions } from '../../authoring/additions';
import { knownCorpus, repairRequest } from '../../authoring/layer';
import { LayerDraft, sameComponent } from '../../authoring/layer-draft';
import { addRead, listOf, readTool, selectionOf, type Selection } from '../../authoring/reads';
import { withRepair } from '../../authoring/repair';
import type { KnownCorpus, Picked, RepairRequest, SelectorChoice } from '../../authoring/types';
import type { PickOutcome } from '../../extension/recorder/protocol';
import { useNavigation } from '../state/navigation';
import { attempt } from '../state/notices';
import { useTab } from '../state/tab';
import { edit, editEntry } from './recording';
import { recorder, replaceFiles, sourceOf, useSession } from './session';
import type { PickCard, Picking, RepairCard, Revisable } from './session';

function briefing(picking: Picking): [KnownCorpus, RepairRequest?] {
  const { card, recording } = useSession.getState();
  // A card's additions are made anew at each change, from the files as they were before it.
  const isRevision = picking.purpose === 'value' && !recording && card?.kind === 'pick';
  const { compilation } = isRevision ? card.before : sourceOf(picking.layerId);
  const repair = picking.purpose === 'repair' ? repairRequest(compilation, picking.component) : undefined;
  return [knownCorpus(compilation), repair];
}

export async function startPicking(picking: Picking): Promise<void> {
  const request = briefing(picking);
  useSession.setState({ picking });
  try {
    await recorder.pick(...request);
    useSession.setState((now) => (now.picking === picking ? { picking: { ...picking, isReady: true } } : {}));
  } catch (error) {
    useSession.setState({ picking: undefined });
    throw error;
  }
}

export async function stopPicking(): Promise<void> {
  if (!useSession.getState().picking) return;
  useSession.setState({ picking: undefined });
  await recorder.stop();
}

export async function pickInspected(picking: Picking): Promise<void> {
  await receive(picking, await recorder.pickInspected(...briefing(picking)));
}

async function show(card: PickCard | RepairCard, expected: Revisable['after']): Promise<void> {
  // The next edit may come before this one is saved, and must build on it.
  await replaceFiles(card.layerId, expected, card.after, () =>
    useSession.setState({ card, saving: card }),
  ).finally(() => useSession.setState(({ saving }) => (saving === card ? { saving: undefined } : {})));
}

/** Adds what the card describes to the files as they were before it. */
export async function applyPick(card: PickCard): Promise<void> {
  const { before, picked, wantsTool } = card;
  const draft = new LayerDraft(before.files, before.compilation);
  const view = draft.view(picked);
  const list = listOf(card);
  const read = (list || wantsTool || card.others.length > 0) && addRead(draft, view, card);
  if (list?.control) draft.component(view, list.control, draft.component(view, list.component));
  const { name } = draft.component(view, (list ?? picked).component);
  const tool = read && wantsTool ? readTool(draft, view, read) : undefined;
  if (tool) draft.addTool(tool);
  await show(
    { ...card, name, toolName: tool?.name, after: applyAdditions(before.files, draft.additions) },
    card.after,
  );
}

export async function applyRepair(card: RepairCard, choice: SelectorChoice): Promise<void> {
  const { files, compilation } = card.before;
  const after = withRepair(files, compilation.index(), card.component, choice, card.url);
  await show({ ...card, selector: choice.selector, after }, card.after);
}

export async function undo({ layerId, before, after }: Revisable): Promise<void> {
  await replaceFiles(layerId, after, before.files, () => useSession.setState({ card: undefined }));
}

/** One more value for what the recording returns, or else for the last pick. */
async function addValue(picked: Picked): Promise<void> {
  const { recording, card } = useSession.getState();
  function widened<Some extends Selection>(selection: Some): Some {
    if (picked.url !== selection.picked.url) throw new Error('The values of one result must be on one page.');
    return { ...selection, others: [...selection.others, picked] };
  }
  if (recording?.edits.returns) edit({ returns: widened(recording.edits.returns) });
  else if (card?.kind === 'pick') await applyPick(widened(card));
}

async function receive(picking: Picking, outcome: PickOutcome): Promise<void> {
  useSession.setState({ picking: undefined });
  if (outcome.type === 'notPicked') {
    if (outcome.problem) throw new Error(outcome.problem);
    return;
  }
  const { layerId } = picking;
  const before = sourceOf(layerId);
  const change = { layerId, before, after: before.files };
  if (outcome.type === 'picked') {
    const { picked } = outcome;
    if (picking.purpose === 'returns') edit({ returns: selectionOf(picked) });
    else if (picking.purpose === 'refusal') editEntry('refusals', picking.toolId, picked.refusal);
    else if (picking.purpose === 'value') await addValue(picked);
    else await applyPick({ ...change, ...selectionOf(picked), kind: 'pick', wantsTool: false, name: '' });
  } else if (picking.purpose === 'repair') {
    // Its place in the file may have moved while the user was picking.
    const component = before.compilation
      .index()
      .components.find((one) => sameComponent(one, picking.component));
    if (!component) throw new Error(`${picking.component.name} is no longer in the corpus.`);
    const { choices } = outcome;
    const { url } = useTab.getState().status!;
    await applyRepair({ ...change, kind: 'repair', component, url, choices, selector: '' }, choices[0]!);
  }
}

recorder.listen((event) => {
  const { picking } = useSession.getState();
  const isOutcome = event.type === 'picked' || event.type === 'repicked' || event.type === 'notPicked';
  if (picking && isOutcome) attempt(receive(picking, event));
});

// Out of sight, it would take the user's next click in the page for a pick.
useNavigation.subscribe(({ view }) => view !== 'build' && attempt(stopPicking()));

// The picker goes with the page that it was in.
useTab.subscribe(({ loads }, before) => loads !== before.loads && attempt(stopPicking()));
