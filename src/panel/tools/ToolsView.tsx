import { Eye, FileCode, Wrench } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Welcome } from '../layers/Welcome';
import { useCurrentLayer, useLibrary } from '../state/library';
import { openBuild, openTool, openView, useNavigation } from '../state/navigation';
import { useTab } from '../state/tab';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { ListBox } from '../ui/ListBox';
import { Split } from '../ui/Split';
import { SearchBox, Toolbar } from '../ui/Toolbar';
import { findTool, type Absence, type ToolEntry } from './entries';
import { ToolDetail } from './ToolDetail';
import { Trail } from './Trail';
import { useTools } from './use-tools';
import './ToolsView.css';

/** For the reasons that set one tool apart from the rest of its layer. */
const TAGS: Partial<Record<Absence['reason'], string>> = {
  clash: 'name clash',
  compile: 'not compiled',
  'read-only': 'site is read-only',
  policy: 'site policy',
  paused: 'paused',
};

const WITHDRAWN: Absence = { reason: 'withdrawn', detail: 'The page no longer offers this tool.' };

const groupOf = ({ absence, layerId }: ToolEntry): string =>
  absence ? 'Not offered here' : layerId === undefined ? 'The page’s own' : 'Offered here';

function renderEntry({ name, frame, absence, tool, readOnly }: ToolEntry): ReactNode {
  const tag = frame ? `frame ${frame}` : absence && (TAGS[absence.reason] ?? tool?.ensureView?.route);
  return (
    <>
      <span className="tool-name mono ellipsis" data-absent={absence !== undefined} title={name}>
        {name}
      </span>
      {tag ? (
        <span className="tool-tag muted ellipsis" title={absence?.detail}>
          <bdi>{tag}</bdi>
        </span>
      ) : (
        readOnly && (
          <Eye className="muted tool-tag">
            <title>Read-only</title>
          </Eye>
        )
      )}
    </>
  );
}

function search(entries: ToolEntry[], text: string): ToolEntry[] {
  const words = text.toLowerCase().split(/\s+/);
  return entries.filter(({ name, description, tool }) => {
    const about = [name, description, tool?.ensureView?.view, tool?.ensureView?.route]
      .join(' ')
      .toLowerCase();
    return words.every((word) => about.includes(word));
  });
}

/** The tool that was asked for, else the first. One that the page withdraws stays, with its result. */
function useSelected(entries: ToolEntry[]): ToolEntry | undefined {
  const request = useNavigation(({ toolRequest }) => toolRequest);
  const found = request && findTool(entries, request);
  const [last, setLast] = useState(found);
  if (found && found.key !== last?.key) setLast(found);
  if (!found && last && last.layerId === undefined && last.name === request?.name)
    return { ...last, absence: WITHDRAWN };
  return found ?? entries[0];
}

function NoTools(): ReactNode {
  const layer = useCurrentLayer();
  if (!layer) return <Welcome />;
  return (
    <EmptyState
      icon={Wrench}
      title={`“${layer.name}” has ${layer.ir ? 'no tools yet' : 'never compiled'}`}
      actions={
        <>
          {layer.ir && (
            <Button variant="primary" onClick={() => openBuild()}>
              Record a tool
            </Button>
          )}
          <Button icon={FileCode} onClick={() => openView('source')}>
            Open Source
          </Button>
        </>
      }
    >
      {layer.ir
        ? 'Record one from the page, or write one in YAML.'
        : 'Its tools appear once its errors are fixed.'}
    </EmptyState>
  );
}

function PolyfillNote(): ReactNode {
  const isOnPolyfill = useTab(({ status }) => status?.surface === 'polyfill');
  if (!isOnPolyfill) return null;
  return <p className="polyfill-note muted">Without native WebMCP, only Sightkick and the page see these.</p>;
}

export function ToolsView(): ReactNode {
  const ready = useLibrary(({ library }) => library !== undefined);
  const entries = useTools();
  const selected = useSelected(entries);
  const [filter, setFilter] = useState('');
  const shown = useMemo(() => search(entries, filter), [entries, filter]);
  if (!ready) return null;
  if (!selected) return <NoTools />;

  const select = ({ name, layerId, frame }: ToolEntry): void =>
    openTool(name, layerId, { frame, focus: false });
  const activate = ({ name, layerId, frame }: ToolEntry): void => openTool(name, layerId, { frame });
  const list = (
    <>
      <Toolbar>
        <SearchBox
          label="Filter tools"
          value={filter}
          onChange={setFilter}
          onEnter={() => shown[0] && activate(shown[0])}
        />
      </Toolbar>
      {shown.length ? (
        <ListBox
          label="Tools"
          items={shown}
          keyOf={({ key }) => key}
          selected={selected.key}
          onSelect={select}
          onActivate={activate}
          render={renderEntry}
          groupOf={groupOf}
        />
      ) : (
        <p className="padded muted prose">{filter ? `No tool matches “${filter}”.` : 'No tools here.'}</p>
      )}
      <PolyfillNote />
    </>
  );
  return (
    <>
      <Split
        id="tools"
        size="22%"
        first={list}
        second={<ToolDetail key={selected.key} entry={selected} onUse={() => select(selected)} />}
      />
      <Trail />
    </>
  );
}
