import { InvalidArgumentError } from 'commander';
import { applyAdditions } from '../../authoring/additions';
import { LayerDraft } from '../../authoring/layer-draft';
import { addMapping, type Mapping } from '../../authoring/mapping';
import { addedBetween, save, type Added } from './save';
import type { Workbench } from './workbench';

export interface MapResult {
  elements: (Mapping & { ref: string })[];
  added: Added[];
}

/** Each of `refs` is `a12`, or `a12=Name`. */
export async function mapRefs(bench: Workbench, refs: string[], { alone = false } = {}): Promise<MapResult> {
  const before = bench.requireSource();
  const wanted = refs.map((text) => text.split(/=(.*)/s) as [ref: string, name?: string]);
  if (!wanted.length) throw new InvalidArgumentError('name at least one ref');
  const mapped = await bench.page.pick(wanted.map(([ref]) => ref));
  const draft = new LayerDraft(before.files, before.compilation);
  const elements = mapped.map(({ picked, aim, isCommand }, at) => {
    const [ref, name] = wanted[at]!;
    return { ref, ...addMapping(draft, { picked, target: aim?.target, isCommand, name, alone }) };
  });
  const after = await save(bench, applyAdditions(before.files, draft.additions));
  return { elements, added: addedBetween(before.compilation, after) };
}
