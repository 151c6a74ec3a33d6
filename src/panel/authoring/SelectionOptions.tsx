import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { listOf, type Selection } from '../../authoring/reads';
import { attempt } from '../state/notices';
import { Button, IconButton } from '../ui/Button';
import { startPicking } from './picking';

interface Props {
  layerId: string;
  selection: Selection;
  onChange(change: Partial<Selection>): void;
}

/** What else a read can take in: a list's other pages, or more values. */
export function SelectionOptions({ layerId, selection, onChange }: Props): ReactNode {
  const { allPages, others } = selection;
  const list = listOf(selection);
  if (list) {
    return (
      list.pager && (
        <label className="row">
          <input type="checkbox" checked={allPages} onChange={() => onChange({ allPages: !allPages })} />
          All pages
        </label>
      )
    );
  }
  return (
    <>
      {others.map(({ component, value }, at) => (
        <div key={at} className="row">
          <span className="ellipsis">
            <code>{component.name}</code> <q className="muted">{value}</q>
          </span>
          <IconButton
            icon={X}
            label={`Leave ${component.name} out`}
            onClick={() => onChange({ others: others.toSpliced(at, 1) })}
          />
        </div>
      ))}
      <div>
        <Button icon={Plus} onClick={() => attempt(startPicking({ layerId, purpose: 'value' }))}>
          Add a value
        </Button>
      </div>
    </>
  );
}
