import { Circle, Hammer, SquareDashedMousePointer } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { NewLayerButton } from '../layers/LoadButtons';
import { setEnabled } from '../layers/site';
import { useSource, type Source } from '../source/store';
import { isEnabledOn, useCurrentLayer, useLibrary } from '../state/library';
import { openSource, useNavigation, type BuildRequest } from '../state/navigation';
import { attempt } from '../state/notices';
import { useScriptableOrigin, useTab } from '../state/tab';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Split } from '../ui/Split';
import { Toolbar } from '../ui/Toolbar';
import { KeptNote, PickedCard, RepairedCard } from './Cards';
import { Components } from './Components';
import { createLayerFor } from './new-layer';
import { oncePerDoubleClick } from './once';
import { startPicking, stopPicking } from './picking';
import { PickingBanner } from './PickingBanner';
import { discard, isRecording, startRecording } from './recording';
import { RecordingPane } from './RecordingPane';
import { useSession } from './session';
import './BuildView.css';

async function fulfil(request: BuildRequest): Promise<void> {
  if (isRecording()) throw new Error('Keep or discard the recording first.');
  if (request.kind === 'new-layer') return createLayerFor(useTab.getState().status!.url);
  await startPicking({
    layerId: useLibrary.getState().currentId!,
    purpose: 'repair',
    component: request.component,
  });
}

/** Takes up what other views ask for. Returns whether it is at work on one. */
function useRequests(): boolean {
  const request = useNavigation(({ buildRequest }) => buildRequest);
  const [isBusy, setBusy] = useState(false);
  useEffect(() => {
    if (!request || request !== useNavigation.getState().buildRequest) return;
    useNavigation.setState({ buildRequest: undefined });
    setBusy(request.kind === 'new-layer');
    attempt(fulfil(request).finally(() => setBusy(false)));
  }, [request]);
  return isBusy || request?.kind === 'new-layer';
}

function Guide(): ReactNode {
  return (
    <EmptyState title="Make tools from the page itself">
      <dl className="build-guide">
        <dt>Record</dt>
        <dd>Do a task once. It becomes a tool, and what you typed becomes its parameters.</dd>
        <dt>Pick</dt>
        <dd>Click an element to name it. Click a row to get a tool that lists all the rows.</dd>
      </dl>
    </EmptyState>
  );
}

function LastChange({ layerId }: { layerId: string }): ReactNode {
  const card = useSession((session) => session.card);
  const isSaving = useSession(({ saving }) => saving !== undefined);
  if (card?.layerId !== layerId) return <Guide />;
  if (card.kind === 'kept') return <KeptNote card={card} />;
  return (
    <div className="scroll" aria-busy={isSaving}>
      {card.kind === 'pick' ? <PickedCard card={card} /> : <RepairedCard card={card} />}
    </div>
  );
}

function Workbench({ source, origin }: { source: Source; origin: string }): ReactNode {
  const url = useTab(({ status }) => status!.url);
  const isPicking = useSession(({ picking }) => picking !== undefined);
  // The button that had the focus went with the review.
  const [isBackFromReview] = useState(() => useSession.getState().card?.kind === 'kept');
  const { id: layerId, compilation } = source;
  const firstError = compilation.diagnostics.find(({ severity }) => severity === 'error');
  return (
    <>
      <Toolbar>
        <Button
          className="build-record"
          icon={Circle}
          autoFocus={isBackFromReview}
          disabled={!compilation.ir}
          onClick={oncePerDoubleClick(() => startRecording(layerId, origin))}
        >
          Record
        </Button>
        <Button
          icon={SquareDashedMousePointer}
          aria-pressed={isPicking}
          disabled={!compilation.ir}
          onClick={() => attempt(isPicking ? stopPicking() : startPicking({ layerId, purpose: 'corpus' }))}
        >
          Pick
        </Button>
        {firstError && (
          <button type="button" className="link" onClick={() => openSource(firstError)}>
            Fix the layer’s errors to add to it
          </button>
        )}
      </Toolbar>
      <PickingBanner />
      <Split
        id="build"
        size="24%"
        first={<Components source={source} url={url} />}
        second={<LastChange layerId={layerId} />}
      />
    </>
  );
}

export default function BuildView(): ReactNode {
  const isCreating = useRequests();
  const origin = useScriptableOrigin();
  const layer = useCurrentLayer();
  const recording = useSession((session) => session.recording);
  const source = useSource(recording?.layerId ?? (layer?.hasSource ? layer.id : undefined));
  // The page check also repairs a layer that is not enabled here.
  const isInUse = useSession(({ picking, card }) => {
    const repair = picking ?? (card?.kind === 'repair' ? card : undefined);
    return repair?.layerId === layer?.id;
  });
  const isOrphan = recording !== undefined && !source;
  useEffect(() => void (isOrphan && attempt(discard())), [isOrphan]);

  if (recording && source) return <RecordingPane source={source} recording={recording} />;
  if (isCreating) return null;
  if (!origin) {
    return (
      <EmptyState icon={Hammer} title="Nothing to build on here">
        Open an http or https page to pick and record in it.
      </EmptyState>
    );
  }
  if (layer?.hasSource && (isInUse || isEnabledOn(layer, origin)))
    return source && <Workbench source={source} origin={origin} />;
  const actions = (
    <>
      <NewLayerButton variant="primary" />
      {layer?.hasSource && (
        <Button onClick={() => setEnabled(layer.id, origin, true)}>Add to “{layer.name}”</Button>
      )}
    </>
  );
  return (
    <EmptyState icon={Hammer} title="Pick and record tools from this page" actions={actions}>
      {layer && !layer.hasSource
        ? `“${layer.name}” was loaded as IR, so it has no files to add to.`
        : 'They go into a layer that is enabled on this site. No YAML needs typing.'}
    </EmptyState>
  );
}
