/** New YAML on its way into a layer's files. */
import type { Position, SourceFiles } from '../compiler/types';
import { appendItem, pathAt, toYaml } from './yaml-edit';

/** An item for a list: that of the mapping at a position, or that at the root of a file, which may be new. */
export interface Addition {
  to: Position | string;
  key: 'views' | 'components' | 'children' | 'properties' | 'tools' | 'journeys';
  item: object;
}

const fileOf = ({ to }: Addition): string => (typeof to === 'string' ? to : to.file);

export function applyAdditions(files: SourceFiles, additions: Addition[]): SourceFiles {
  const merged = { ...files };
  for (const addition of additions) {
    const { to, key, item } = addition;
    const file = fileOf(addition);
    const path = typeof to === 'string' ? [] : pathAt(files[file]!, to.offset);
    try {
      merged[file] = appendItem(merged[file] ?? toYaml({ version: 1 }), path, key, item);
    } catch (error) {
      throw new Error(`Nothing can be added to ${file}: ${(error as Error).message}.`, { cause: error });
    }
  }
  return merged;
}
