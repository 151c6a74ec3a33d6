import type { Position, SourceIndex } from '../../compiler/types';
import type { StepTrace } from '../../ir/run';
import { selectLayer, useLibrary } from '../state/library';
import { openSource } from '../state/navigation';
import { notify } from '../state/notices';

export const useHasSource = (layerId: string | undefined): boolean =>
  useLibrary(({ library }) => library?.layers.find(({ id }) => id === layerId)?.hasSource ?? false);

function positionOf(index: SourceIndex, name: string, step?: StepTrace): Position | undefined {
  const tool = index.tools.find((entry) => entry.name === name);
  const ofStep =
    step?.index === undefined
      ? index.queries.find((site) => site.tool === name && site.role === step?.op)?.position
      : tool?.steps[step.index];
  return ofStep ?? tool?.position;
}

/** Opens the YAML of a tool, or of one line of its trace. */
export async function openDefinition(layerId: string, tool: string, step?: StepTrace): Promise<void> {
  const [store] = await Promise.all([import('../source/store'), selectLayer(layerId)]);
  const source = await store.openSource(layerId);
  const position = source && positionOf(source.compilation.index(), tool, step);
  if (position) openSource(position);
  else notify(`The layer no longer has a tool named ${tool}.`, 'info');
}
