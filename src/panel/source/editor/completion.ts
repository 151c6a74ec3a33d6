import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import type { Compilation } from '../../../compiler/types';
import { useSources } from '../store';
import { type Choices, type Knowledge, namesAt, namesInQuery } from './names';

/** By layer and file, the last compilation that could make something of that file. */
const lastReadable = new Map<string, Compilation>();

export function knowledgeOf(layerId: string, file: string): Knowledge | undefined {
  const compilation = useSources.getState()[layerId]?.compilation;
  if (!compilation) return undefined;
  const key = `${layerId}/${file}`;
  const { tools, components } = compilation.index();
  const isReadable = [...tools, ...components].some(({ position }) => position.file === file);
  if (isReadable || compilation.ir || !lastReadable.has(key)) lastReadable.set(key, compilation);
  return { file, compilation: lastReadable.get(key)! };
}

function completeWith(choicesAfter: (before: string) => Choices | undefined): Extension {
  const source = ({ state, pos, explicit }: CompletionContext): CompletionResult | null => {
    const before = state.sliceDoc(0, pos);
    const choices = choicesAfter(before);
    if (!choices || !(explicit || choices.typed || /(\{\{|\[|: ['"]?)$/.test(before))) return null;
    const options = choices.names.map(({ label, detail, isKey, boost }) => ({
      label,
      detail,
      boost,
      apply: isKey && state.sliceDoc(pos, pos + 1) !== ':' ? `${label}: ` : undefined,
    }));
    // A name that is whole needs no list, and Enter should make a new line.
    const isWhole = !explicit && choices.names.some(({ label, isKey }) => !isKey && label === choices.typed);
    return isWhole ? null : { from: pos - choices.typed.length, options };
  };
  return autocompletion({ override: [source], icons: false });
}

export function fileCompletion(layerId: string, file: string): Extension {
  return completeWith((before) => {
    const knowledge = knowledgeOf(layerId, file);
    return knowledge && namesAt(before, knowledge);
  });
}

export function queryCompletion(scope: () => { compilation: Compilation; view?: string }): Extension {
  return completeWith((before) => namesInQuery(before, scope().compilation, scope().view));
}
