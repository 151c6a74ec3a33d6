import { structuredPatch } from 'diff';
import { useMemo, type ReactNode } from 'react';
import type { SourceFiles } from '../../compiler/types';

const KEY = /((?<=^\s*(?:- )?|[{,] )[\w-]+(?=:(?: |$)))/;

function Line({ line }: { line: string }): ReactNode {
  const Tag = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'span';
  const text = line.slice(1).trimEnd();
  // A long line wraps under its own start.
  const indent = `${text.length - text.trimStart().length + 4}ch`;
  return (
    <Tag className="line" style={{ paddingLeft: `calc(${indent} + 10px)`, textIndent: `-${indent}` }}>
      {text.split(KEY).map((piece, at) => (at % 2 ? <b key={at}>{piece}</b> : piece))}
      {'\n'}
    </Tag>
  );
}

/** The YAML that a change adds, file by file, in its surroundings. */
export function Changes({ before, after }: { before: SourceFiles; after: SourceFiles }): ReactNode {
  const patches = useMemo(
    () =>
      Object.keys(after)
        .filter((path) => after[path] !== before[path])
        .sort()
        .map((path) => ({
          path,
          ...structuredPatch('', '', before[path] ?? '', after[path]!, '', '', { context: 2 }),
        })),
    [before, after],
  );
  return patches.map(({ path, hunks }) => (
    <div key={path} className="build-changes">
      <h3 className="row">
        <span className="ellipsis">{path}</span>
        {!(path in before) && <span className="chip ok">new</span>}
      </h3>
      {hunks.map(({ newStart, lines }) => (
        <pre key={newStart}>
          {lines.map((line, at) => !line.startsWith('\\') && <Line key={at} line={line} />)}
        </pre>
      ))}
    </div>
  ));
}
