/** A mirror of the source store, which brings the compiler with it and so is loaded after the first paint. */
import { create } from 'zustand';
import type { Source } from '../source/store';
import { currentLayer, useLibrary } from './library';
import { attempt } from './notices';

const useMirror = create<Record<string, Source | undefined>>(() => ({}));

/** The current layer's files and latest compilation. Undefined while they load, and for an IR. */
export function useCurrentSource(): Source | undefined {
  const id = useLibrary(({ currentId }) => currentId);
  return useMirror((sources) => (id === undefined ? undefined : sources[id]));
}

async function startStore(): Promise<typeof import('../source/store')> {
  const [store, { startSources }] = await Promise.all([import('../source/store'), import('../source/load')]);
  store.useSources.subscribe((sources) => useMirror.setState(sources));
  useMirror.setState(store.useSources.getState());
  attempt(startSources());
  return store;
}

export function followSource(): void {
  let store: ReturnType<typeof startStore> | undefined;
  useLibrary.subscribe(({ library }) => {
    if (!library?.layers.some(({ hasSource }) => hasSource)) return;
    requestIdleCallback(
      () => {
        store ??= startStore();
        const layer = currentLayer();
        attempt(store.then(({ openSource }) => (layer?.hasSource ? openSource(layer.id) : undefined)));
      },
      { timeout: 500 },
    );
  });
}
