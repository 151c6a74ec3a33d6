/** What the last pick, repair or recording did, and the ways to change it. */
import { CircleCheck, Play, Plus, Undo2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { differencesOf, listOf } from '../../authoring/reads';
import type { ComponentDraft, PickedList } from '../../authoring/types';
import { keyName, pascalCase, snakeCase, wordsOf } from '../../authoring/words';
import { openTool } from '../state/navigation';
import { attempt } from '../state/notices';
import { Button } from '../ui/Button';
import { count } from '../ui/count';
import { DataTable } from '../ui/DataTable';
import { EmptyState } from '../ui/EmptyState';
import { Segmented } from '../ui/Segmented';
import { Changes } from './Changes';
import { NameField } from './NameField';
import { otherUses } from '../../authoring/repair';
import { applyPick, applyRepair, undo } from './picking';
import { sameFiles, type KeptCard, type PickCard, type RepairCard, type Revisable } from './session';
import { SelectionOptions } from './SelectionOptions';
import { SelectorChoices } from './SelectorChoices';
import { Tested } from './Tested';
import { READ_AS } from './ToolCard';

function UndoButton({ change }: { change: Revisable }): ReactNode {
  return (
    !sameFiles(change.before.files, change.after) && (
      <Button variant="quiet" icon={Undo2} onClick={() => attempt(undo(change))}>
        Undo
      </Button>
    )
  );
}

function RunButton({ tool, layerId }: { tool: string; layerId: string }): ReactNode {
  return (
    <Button icon={Play} onClick={() => openTool(tool, layerId)}>
      <span className="ellipsis">Open {tool}</span>
    </Button>
  );
}

function Rows({ card, list }: { card: PickCard; list: PickedList }): ReactNode {
  const { omitted, picked } = card;
  const rows = useMemo(
    () =>
      list.preview.map((values) =>
        Object.fromEntries(
          list.fields.flatMap(({ name }, at) => (omitted.includes(at) ? [] : [[name, values[at]]])),
        ),
      ),
    [list, omitted],
  );
  function rename(at: number, text: string): void {
    const name = wordsOf(text).length ? snakeCase(text) : keyName(text);
    if (!name || list.fields.some((field) => field.name === name)) return;
    const { child, ...field } = list.fields[at]!;
    const renamed = {
      ...field,
      name,
      child: child && { ...child, name: pascalCase(wordsOf(name)) || child.name },
    };
    attempt(
      applyPick({ ...card, picked: { ...picked, list: { ...list, fields: list.fields.with(at, renamed) } } }),
    );
  }
  function toggle(at: number): void {
    attempt(
      applyPick({
        ...card,
        omitted: omitted.includes(at) ? omitted.filter((one) => one !== at) : [...omitted, at],
      }),
    );
  }
  return (
    <>
      <div className="build-fields row wrap" role="group" aria-label="Fields">
        {list.fields.map(({ name, reading }, at) => (
          <span key={at} className="row">
            <input
              type="checkbox"
              aria-label={`Include ${name}`}
              checked={!omitted.includes(at)}
              disabled={!omitted.includes(at) && omitted.length === list.fields.length - 1}
              onChange={() => toggle(at)}
            />
            <NameField
              className="mono"
              label={`Name of the field ${name}`}
              value={name}
              readOnly={!reading}
              onCommit={(text) => rename(at, text)}
            />
          </span>
        ))}
      </div>
      <DataTable label="Rows" rows={rows} />
      {list.count > rows.length && (
        <p className="muted">
          The first {rows.length} of {count(list.count, 'row')}.
        </p>
      )}
    </>
  );
}

export function PickedCard({ card }: { card: PickCard }): ReactNode {
  const { picked, asList, name, toolName, layerId } = card;
  const list = listOf(card);
  const { component, choices } = list ?? picked;
  function change(part: Partial<ComponentDraft>): void {
    const changed = { component: { ...component, ...part } };
    attempt(
      applyPick({ ...card, picked: { ...picked, ...(list ? { list: { ...list, ...changed } } : changed) } }),
    );
  }
  return (
    <section className="stack padded" aria-label="Picked">
      <div className="row wrap">
        <NameField
          className="mono title"
          label="Component name"
          value={name}
          readOnly={Boolean(component.known)}
          onCommit={(text) =>
            change({ name: /^[a-z]\w*$/i.test(text) ? text : pascalCase(wordsOf(text)) || name })
          }
        />
        <span className="chip ok" role="status">
          {component.known ? 'Already in the corpus' : 'Added to the corpus'}
        </span>
        <span className="spacer" />
        {picked.list && (
          <Segmented
            label="Pick"
            value={asList}
            options={READ_AS}
            onChange={(asList) => attempt(applyPick({ ...card, asList }))}
          />
        )}
        <UndoButton change={card} />
        {toolName ? (
          <RunButton tool={toolName} layerId={layerId} />
        ) : (
          <Button
            variant={list ? 'primary' : 'outline'}
            icon={Plus}
            onClick={() => attempt(applyPick({ ...card, wantsTool: true }))}
          >
            {list ? 'Make a list tool' : 'Make a read tool'}
          </Button>
        )}
      </div>
      <Tested
        differences={differencesOf(card)}
        agreement={list ? `it reads the ${count(list.count, 'row')} as shown` : 'it reads what is shown'}
      />
      {list ? (
        <Rows card={card} list={list} />
      ) : (
        picked.value && (
          <p className="ellipsis">
            <code>{name}</code> <q className="muted">{picked.value}</q>
          </p>
        )
      )}
      <SelectionOptions
        layerId={layerId}
        selection={card}
        onChange={(change) => attempt(applyPick({ ...card, ...change }))}
      />
      {!component.known && (
        <SelectorChoices
          choices={choices}
          selector={component.selector}
          onChoose={({ selector, unstable }) => change({ selector, unstable })}
        />
      )}
      <Changes before={card.before.files} after={card.after} />
    </section>
  );
}

function SharedUses({ card: { before, component } }: { card: RepairCard }): ReactNode {
  const others = otherUses(before.compilation.index(), component);
  if (!others.length) return null;
  const places = others.map(({ view = 'every view', ancestors }) => [view, ...ancestors].join(' › '));
  return (
    <p className="muted prose">
      Its definition is also used in {places.join(', ')}.{' '}
      {component.view ? 'That is unchanged: this place now has its own copy.' : 'Check those pages too.'}
    </p>
  );
}

export function RepairedCard({ card }: { card: RepairCard }): ReactNode {
  return (
    <section className="stack padded" aria-label="Repaired">
      <div className="row wrap">
        <h2 className="mono">{card.component.name}</h2>
        <span className="chip ok" role="status">
          Selector replaced
        </span>
        <span className="spacer" />
        <UndoButton change={card} />
      </div>
      <SharedUses card={card} />
      <SelectorChoices
        choices={card.choices}
        selector={card.selector}
        onChoose={(choice) => attempt(applyRepair(card, choice))}
      />
      <Changes before={card.before.files} after={card.after} />
    </section>
  );
}

export function KeptNote({ card: { tools, journey, layerId } }: { card: KeptCard }): ReactNode {
  return (
    <EmptyState
      icon={CircleCheck}
      title={`Kept ${tools.length === 1 ? tools[0] : count(tools.length, 'tool')}`}
      actions={tools.map((tool) => (
        <RunButton key={tool} tool={tool} layerId={layerId} />
      ))}
    >
      An agent on this site can call {tools.length === 1 ? 'it' : 'them'} now.
      {journey && ' Each result points to the next tool.'}
    </EmptyState>
  );
}
