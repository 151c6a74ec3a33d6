import { create } from 'zustand';
import { onWorkerEvent, worker } from '../../extension/client';
import type { Layer, LayerSummary, Library } from '../../extension/layer';
import { messageOf } from '../../extension/rpc';
import { useNavigation } from './navigation';
import { attempt } from './notices';
import { serial } from './serial';
import { refreshTab, useTab } from './tab';

interface LibraryState {
  library?: Library;
  /** The current layer and those that are enabled here, whole. */
  layers: Record<string, Layer>;
  currentId?: string;
  /** Why the current layer, though listed, cannot be read. */
  unreadable?: string;
}

export const useLibrary = create<LibraryState>(() => ({ layers: {} }));

const currentOf = ({ layers, currentId }: LibraryState): Layer | undefined =>
  currentId === undefined ? undefined : layers[currentId];

export const useCurrentLayer = (): Layer | undefined => useLibrary(currentOf);
export const currentLayer = (): Layer | undefined => currentOf(useLibrary.getState());

export const isEnabledOn = (layer: LayerSummary, origin: string | undefined): boolean =>
  origin !== undefined && layer.origins.includes(origin);

let chosenId: string | undefined;

/** The layer that the user chose; else the one in view, unless only others are enabled here. */
function pickCurrent(layers: LayerSummary[], enabled: LayerSummary[]): LayerSummary | undefined {
  const candidates = enabled.length ? enabled : layers;
  return (
    layers.find(({ id }) => id === chosenId) ??
    candidates.find(({ id }) => id === useLibrary.getState().currentId) ??
    candidates.toSorted((a, b) => b.savedAt - a.savedAt)[0]
  );
}

async function readWhole(summary: LayerSummary): Promise<Layer> {
  const known = useLibrary.getState().layers[summary.id];
  if (known?.revision === summary.revision) return { ...known, ...summary };
  return worker.readLayer(summary.id);
}

export const refreshLibrary = serial(async () => {
  const [library] = await Promise.all([worker.readLibrary(), useTab.getState().status ?? refreshTab()]);
  const enabled = library.layers.filter((layer) => isEnabledOn(layer, useTab.getState().status?.origin));
  const current = pickCurrent(library.layers, enabled);
  const whole = await Promise.allSettled([...new Set(current ? [current, ...enabled] : [])].map(readWhole));
  const layers = Object.fromEntries(
    whole.flatMap((read) => (read.status === 'fulfilled' ? [[read.value.id, read.value]] : [])),
  );
  const unreadable =
    whole[0]?.status === 'rejected' ? `“${current!.name}”: ${messageOf(whole[0].reason)}` : undefined;
  useLibrary.setState({ library, layers, currentId: current?.id, unreadable });
});

export function selectLayer(id: string): Promise<void> {
  chosenId = id;
  // Or Tools would go on showing another layer's tool, with the list scrolled away from this one's.
  if (useNavigation.getState().toolRequest?.layerId !== id)
    useNavigation.setState({ toolRequest: undefined });
  return refreshLibrary();
}

export function followLibrary(): void {
  onWorkerEvent(({ type }) => type === 'libraryChanged' && attempt(refreshLibrary()));
  useTab.subscribe(({ status }, before) => {
    if (before.status && status?.origin !== before.status.origin) attempt(refreshLibrary());
  });
  attempt(refreshLibrary());
}
