import { ChevronDown, ChevronRight, SquareDashedMousePointer, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { listOf, type Selection } from '../../authoring/reads';
import type { PlannedTool } from '../../authoring/recording/plan';
import type { Feedback } from '../../authoring/types';
import type { IR } from '../../ir/types';
import { attempt } from '../state/notices';
import { Button, IconButton } from '../ui/Button';
import { count } from '../ui/count';
import { Segmented } from '../ui/Segmented';
import { NameField } from './NameField';
import { startPicking } from './picking';
import { edit, editEntry } from './recording';
import type { Recording } from './session';
import { SelectionOptions } from './SelectionOptions';
import { Steps } from './Steps';
import { Tested } from './Tested';
import { TryTool } from './TryTool';

const ANSWERS: Record<Feedback['kind'], string> = {
  success: 'shows',
  echo: 'shows what was typed',
  removed: 'is gone',
  message: 'speaks',
  appeared: 'appears',
  closed: 'closes',
  busy: 'is over',
};

export const READ_AS = [
  { value: true, label: 'All rows' },
  { value: false, label: 'This element' },
];

function Waits({ tool: { waits, leadsTo } }: { tool: PlannedTool }): ReactNode {
  if (!waits.length && !leadsTo)
    return <span className="muted">nothing; no answer from the page was seen</span>;
  const choices = waits.map(({ id, feedback: { kind, component, quote }, chosen }) => (
    <label key={id} className="row">
      <input type="checkbox" checked={chosen} onChange={() => editEntry('waits', id, !chosen)} />
      <span className="ellipsis">
        <code>{component.name}</code>{' '}
        {quote ? (
          <>
            says <q>{quote}</q>
          </>
        ) : (
          ANSWERS[kind]
        )}
      </span>
    </label>
  ));
  return (
    <>
      {leadsTo && (
        <div>
          the view <code>{leadsTo}</code>
        </div>
      )}
      {choices}
    </>
  );
}

function FailsOn({
  tool: { id, yaml },
  recording: { layerId, edits },
}: Pick<Props, 'tool' | 'recording'>): ReactNode {
  const picked = edits.refusals[id];
  const toggle = (): void => editEntry('refusals', id, yaml.fail_on ? false : undefined);
  return (
    <div className="row wrap">
      <label className="row">
        <input type="checkbox" checked={Boolean(yaml.fail_on)} onChange={toggle} />
        <span className="ellipsis">
          {picked ? <code>{picked.key?.value ?? picked.component.selector}</code> : 'a new error message'}
        </span>
      </label>
      <Button
        variant="quiet"
        icon={SquareDashedMousePointer}
        onClick={() => attempt(startPicking({ layerId, purpose: 'refusal', toolId: id }))}
      >
        Pick a refusal
      </Button>
    </div>
  );
}

function Returns({ recording: { layerId, edits } }: { recording: Recording }): ReactNode {
  if (!edits.returns) {
    return (
      <Button
        icon={SquareDashedMousePointer}
        onClick={() => attempt(startPicking({ layerId, purpose: 'returns' }))}
      >
        Pick a result
      </Button>
    );
  }
  const selection = edits.returns;
  const { picked, asList, omitted } = selection;
  const list = listOf(selection);
  const change = (part: Partial<Selection>): void => edit({ returns: { ...selection, ...part } });
  return (
    <>
      <div className="row">
        <span className="ellipsis">
          <code>{(list ?? picked).component.name}</code>{' '}
          <span className="muted">
            {list ? (
              `${count(list.count, 'row')} of ${list.fields.flatMap(({ name }, at) => (omitted.includes(at) ? [] : name)).join(', ')}`
            ) : (
              <q>{picked.value}</q>
            )}
          </span>
        </span>
        {picked.list && (
          <Segmented
            label="Read"
            value={asList}
            options={READ_AS}
            onChange={(asList) => change({ asList })}
          />
        )}
        <IconButton icon={X} label="Return nothing" onClick={() => edit({ returns: undefined })} />
      </div>
      <SelectionOptions layerId={layerId} selection={selection} onChange={change} />
    </>
  );
}

interface Props {
  tool: PlannedTool;
  recording: Recording;
  /** Absent while the proposal does not compile. */
  ir?: IR;
  isLast: boolean;
}

export function ToolCard({ tool, recording, ir, isLast }: Props): ReactNode {
  const { id, yaml, route, steps } = tool;
  const isBlocked = steps.some(({ obstacle }) => obstacle);
  const [isTrying, setTrying] = useState(false);
  return (
    <section className="build-tool" aria-label={yaml.name}>
      <div className="row wrap">
        <NameField
          className="mono title"
          label="Tool name"
          value={yaml.name}
          onCommit={(name) => editEntry('names', id, name)}
        />
        <span className="chip" title={route}>
          on {yaml.ensure_view}
        </span>
        <span className="spacer" />
        <Button
          icon={isTrying ? ChevronDown : ChevronRight}
          aria-expanded={isTrying}
          disabled={!ir || isBlocked}
          onClick={() => setTrying(!isTrying)}
        >
          Try it
        </Button>
      </div>
      <NameField
        className="wide"
        label="Description"
        spellCheck
        value={yaml.description}
        onCommit={(text) => editEntry('descriptions', id, text)}
      />
      {!isBlocked && (
        <Tested
          differences={tool.differences}
          agreement={
            steps.length ? 'each step finds what you acted on, and nothing else' : 'it reads what is shown'
          }
        />
      )}
      {isTrying && ir && !isBlocked && <TryTool planned={tool} ir={ir} origin={recording.origin} />}
      <Steps steps={steps} />
      <dl className="build-facts">
        {(steps.length > 0 || tool.waits.length > 0) && (
          <>
            <dt>Waits for</dt>
            <dd>
              <Waits tool={tool} />
            </dd>
          </>
        )}
        {steps.length > 0 && (
          <>
            <dt>Fails on</dt>
            <dd>
              <FailsOn tool={tool} recording={recording} />
            </dd>
          </>
        )}
        {isLast && (
          <>
            <dt>Returns</dt>
            <dd>
              {yaml.returns?.download === true && <div>the file that is downloaded</div>}
              <Returns recording={recording} />
            </dd>
          </>
        )}
      </dl>
    </section>
  );
}
