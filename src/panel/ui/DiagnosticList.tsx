import type { ReactNode } from 'react';
import type { Diagnostic } from '../../compiler/types';
import { TONE_ICONS } from './Banner';
import './DiagnosticList.css';

const MOST_SHOWN = 100;
const CONTEXT_CHARACTERS = 60;

interface Props {
  diagnostics: readonly Diagnostic[];
  onOpen?(diagnostic: Diagnostic): void;
}

export const placeOf = ({ file, line, column }: Diagnostic): string => `${file}:${line}:${column}`;

function Excerpt({ diagnostic: { sourceLine, column, length } }: { diagnostic: Diagnostic }): ReactNode {
  const start = column - 1;
  const end = start + Math.min(Math.max(length, 1), CONTEXT_CHARACTERS);
  return (
    <code className="ellipsis">
      {sourceLine.slice(Math.max(0, start - CONTEXT_CHARACTERS), start).trimStart()}
      <mark>{sourceLine.slice(start, end)}</mark>
      {sourceLine.slice(end, end + CONTEXT_CHARACTERS)}
    </code>
  );
}

function Hint({ diagnostic: { suggestion, candidates } }: { diagnostic: Diagnostic }): ReactNode {
  if (suggestion) return <span className="muted">— did you mean “{suggestion}”?</span>;
  return candidates?.length ? <span className="muted">— available: {candidates.join(', ')}</span> : null;
}

export function DiagnosticList({ diagnostics, onOpen }: Props): ReactNode {
  const errorsFirst = diagnostics.toSorted(
    (a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'),
  );
  return (
    <ul className="diagnostics" aria-label="Problems">
      {errorsFirst.slice(0, MOST_SHOWN).map((diagnostic, i) => {
        const Icon = TONE_ICONS[diagnostic.severity];
        return (
          <li key={i} className={diagnostic.severity}>
            <Icon role="img" aria-label={diagnostic.severity} />
            <div>
              {onOpen ? (
                <button type="button" className="link" onClick={() => onOpen(diagnostic)}>
                  {placeOf(diagnostic)}
                </button>
              ) : (
                <span className="muted">{placeOf(diagnostic)}</span>
              )}{' '}
              {diagnostic.message} <Hint diagnostic={diagnostic} />
              {diagnostic.sourceLine.trim() && <Excerpt diagnostic={diagnostic} />}
            </div>
          </li>
        );
      })}
      {diagnostics.length > MOST_SHOWN && (
        <li className="muted">and {diagnostics.length - MOST_SHOWN} more</li>
      )}
    </ul>
  );
}
