import {
  Keyboard,
  ListChecks,
  MousePointer,
  Move,
  Upload,
  Lock,
  MousePointerClick,
  Pin,
  TextCursorInput,
  TriangleAlert,
  Undo2,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Slot } from '../../authoring/recording/params';
import type { PlannedStep } from '../../authoring/recording/plan';
import type { RecordedAction } from '../../authoring/types';
import { IconButton } from '../ui/Button';
import { NameField } from './NameField';
import { editEntry } from './recording';

const ICONS = {
  click: MousePointerClick,
  fill: TextCursorInput,
  choose: ListChecks,
  hover: MousePointer,
  drag: Move,
  upload: Upload,
  keypress: Keyboard,
  unsupported: TriangleAlert,
};

function subjectOf(action: RecordedAction): string {
  if (action.op === 'unsupported') return action.what;
  return action.op === 'keypress'
    ? action.key
    : action.target.label || action.target.parts.at(-1)!.component.name;
}

/** What sets a step apart from a plain one of its kind. */
function mannersOf(action: RecordedAction): string[] {
  const click =
    action.op === 'click' ? [action.count && 'double', action.button, ...(action.keys ?? [])] : [];
  return [...click, action.downloads && 'download', action.tab !== undefined && 'in the new tab'].flatMap(
    (manner) => manner || [],
  );
}

function Value({
  slot: { id, text, param, canBeFixed },
  query = '',
}: {
  slot: Slot;
  query?: string;
}): ReactNode {
  const isInQuery = !param && query.includes(`="${text}"]`);
  return (
    <span className="build-value row">
      {param && (
        <NameField
          className="mono param"
          label={`Name of the param ${param}`}
          value={param}
          onCommit={(name) => editEntry('names', id, name)}
        />
      )}
      {text === undefined ? (
        <span className="chip" title="Its value stays in the page">
          <Lock /> secret
        </span>
      ) : (
        !isInQuery && (
          <q className={`ellipsis ${param ? 'muted' : ''}`} title={text}>
            {text}
          </q>
        )
      )}
      {canBeFixed && (
        <IconButton
          icon={Pin}
          label={`Always use “${text}”`}
          aria-pressed={!param}
          onClick={() => editEntry('fixed', id, Boolean(param))}
        />
      )}
    </span>
  );
}

const reveal = (element: Element | null): void => void element?.scrollIntoView({ block: 'nearest' });

function Step({ step: { action, text, slots, obstacle } }: { step: PlannedStep }): ReactNode {
  const Icon = ICONS[action.op];
  const isKept = text !== undefined;
  const subject = subjectOf(action);
  if (action.op === 'unsupported') {
    return (
      <li className="build-step unsupported">
        <Icon />
        <span className="what">{subject} cannot be replayed, so it is left out.</span>
      </li>
    );
  }
  const isUnstable =
    'target' in action &&
    action.target.parts.some((part) => part.component.unstable || part.index !== undefined);
  return (
    <li className="build-step" data-kept={isKept}>
      <Icon />
      <div className="what row wrap">
        <span className="query">
          <span className="muted">{action.op}</span> <code>{text ?? subject}</code>
        </span>
        {isKept && isUnstable && (
          <span className="chip warning" title="Nothing but its position singles this element out">
            unstable
          </span>
        )}
        {mannersOf(action).map((manner) => (
          <span key={manner} className="chip">
            {manner}
          </span>
        ))}
        {action.dialog && <span className="chip">dialog: {action.dialog}</span>}
        {slots.map((slot) => (
          <Value key={slot.id} slot={slot} query={text} />
        ))}
        {obstacle && (
          <span ref={reveal} className="build-obstacle">
            {obstacle}
          </span>
        )}
      </div>
      <IconButton
        icon={isKept ? X : Undo2}
        label={`${isKept ? 'Remove' : 'Restore'} ${action.op} ${subject}`}
        onClick={() => editEntry('removed', action.id, isKept)}
      />
    </li>
  );
}

export function Steps({ steps }: { steps: PlannedStep[] }): ReactNode {
  return (
    steps.length > 0 && (
      <ol className="build-steps" aria-label="Recorded steps">
        {steps.map((step) => (
          <Step key={step.action.id} step={step} />
        ))}
      </ol>
    )
  );
}
