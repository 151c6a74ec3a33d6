import { useMemo } from 'react';
import { useLibrary } from '../state/library';
import { useCurrentSource } from '../state/source';
import { useTab } from '../state/tab';
import { listTools, type ToolEntry } from './entries';

/** Every tool that the panel knows of in this tab. */
export function useTools(): ToolEntry[] {
  const { status, lost } = useTab();
  const layers = useLibrary((state) => state.layers);
  const source = useCurrentSource();
  return useMemo(() => {
    const editing = source && { layerId: source.id, compilation: source.compilation };
    return status ? listTools({ status, lost, layers: Object.values(layers), editing }) : [];
  }, [status, lost, layers, source]);
}
