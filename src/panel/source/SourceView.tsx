import { CircleCheck, Download, FileCode, FileX, FolderSync, PanelRight, Save } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { allDiagnostics } from '../../extension/folder/compile-source';
import type { Layer } from '../../extension/layer';
import { useCurrentLayer } from '../state/library';
import { openSource, useNavigation } from '../state/navigation';
import { attempt } from '../state/notices';
import { Button, IconButton } from '../ui/Button';
import { count } from '../ui/count';
import { DiagnosticList } from '../ui/DiagnosticList';
import { EmptyState } from '../ui/EmptyState';
import { Segmented } from '../ui/Segmented';
import { Split } from '../ui/Split';
import { Toolbar } from '../ui/Toolbar';
import { PageCheck } from './check/PageCheck';
import { FileEditor } from './editor/FileEditor';
import { FileButtons, FileList, FileSelect, pathsOf } from './Files';

import { useFolders, writeToFolder } from './folders';
import { QueryConsole } from './QueryConsole';
import { type Source, useSource } from './store';
import { exportZip } from './zip';
import './SourceView.css';

const PANES = [
  { value: 'problems', label: 'Problems' },
  { value: 'query', label: 'Query' },
  { value: 'check', label: 'Page check' },
] as const;
type PaneName = (typeof PANES)[number]['value'];

interface Props {
  layer: Layer;
  source: Source;
}

function Status({ layer, source, onErrors }: Props & { onErrors(): void }): ReactNode {
  const errors = allDiagnostics(source.compilation).filter(({ severity }) => severity === 'error').length;
  const saved = source.saveError ? 'Not saved' : source.isSaved ? 'Saved' : 'Saving…';
  return (
    <div className="source-status row">
      <span className="muted">{saved}</span>
      {errors > 0 && (
        <button type="button" className="chip error" onClick={onErrors}>
          {count(errors, 'error')}
        </button>
      )}
      {!source.compilation.ir && layer.ir && (
        <span className="muted ellipsis">The last good version is in force</span>
      )}
    </div>
  );
}

function FolderButtons({ source }: { source: Source }): ReactNode {
  const folder = useFolders((folders) => folders[source.id]);
  const edits = Object.keys(source.baseline).length;
  return (
    <>
      {folder?.state === 'watching' && (
        <span className="source-watching row muted" title="Saving a file in the folder updates the page">
          <FolderSync />
          <span className="ellipsis">Watching {source.folderName}</span>
        </span>
      )}
      <Button
        icon={Save}
        variant="quiet"
        className="source-write"
        aria-label="Write to folder"
        title={edits ? `Write ${count(edits, 'file')} to the folder` : 'The folder has every edit'}
        disabled={!edits}
        onClick={() => attempt(writeToFolder(source.id))}
      >
        <span>Write to folder</span>
      </Button>
      <IconButton icon={Download} label="Export zip" onClick={() => attempt(exportZip(source))} />
    </>
  );
}

function Problems({ layer, source }: Props): ReactNode {
  const diagnostics = allDiagnostics(source.compilation);
  return diagnostics.length ? (
    <div className="scroll">
      <DiagnosticList diagnostics={diagnostics} onOpen={openSource} />
    </div>
  ) : (
    <EmptyState icon={CircleCheck} title="No problems">
      {count(layer.toolCount, 'tool')} compiled. Edits take effect as you type.
    </EmptyState>
  );
}

function Workbench({ layer, source }: Props): ReactNode {
  const request = useNavigation(({ sourceRequest }) => sourceRequest);
  const [chosen, setChosen] = useState({ request, path: request?.position.file });
  const [pane, setPane] = useState<PaneName>('problems');
  const [hasSide, setHasSide] = useState(true);
  const paths = pathsOf(source);
  const wanted = chosen.request === request ? chosen.path : request?.position.file;
  const path = [wanted, chosen.path, '.sightkick/tools.yaml'].find((one) => paths.includes(one!)) ?? paths[0];
  const files = { source, path, onSelect: (file: string) => setChosen({ request, path: file }) };

  const editor =
    path && path in source.files ? (
      <FileEditor layerId={source.id} path={path} request={request} />
    ) : (
      <EmptyState icon={FileX} title="This file was deleted here">
        Discard the edit to bring it back, or write to the folder to delete it there too.
      </EmptyState>
    );
  const side = (
    <>
      <Toolbar>
        <Segmented label="Side pane" value={pane} options={PANES} onChange={setPane} />
      </Toolbar>
      {pane === 'problems' && <Problems layer={layer} source={source} />}
      {pane === 'query' && <QueryConsole compilation={source.compilation} />}
      {pane === 'check' && <PageCheck layer={layer} compilation={source.compilation} />}
    </>
  );
  const showProblems = (): void => (setPane('problems'), setHasSide(true));

  return (
    <div className="source-view pane">
      <Toolbar>
        <FileSelect {...files} />
        <FileButtons {...files} />
        <span className="divider" />
        <Status layer={layer} source={source} onErrors={showProblems} />
        <FolderButtons source={source} />
        <IconButton
          icon={PanelRight}
          label="Problems, query and page check"
          aria-pressed={hasSide}
          onClick={() => setHasSide(!hasSide)}
        />
      </Toolbar>
      <div className="source-body">
        <FileList {...files} />
        {hasSide ? <Split id="source" size="64%" stackBelow={680} first={editor} second={side} /> : editor}
      </div>
    </div>
  );
}

export default function SourceView(): ReactNode {
  const layer = useCurrentLayer();
  const source = useSource(layer?.id);
  if (!layer) {
    return (
      <EmptyState icon={FileCode} title="No layer to edit">
        Drop an app folder on this panel, or make a new layer in Build.
      </EmptyState>
    );
  }
  if (layer.hasSource) return source && <Workbench key={layer.id} layer={layer} source={source} />;
  const explanation = (
    <EmptyState icon={FileCode} title="This layer was loaded as IR">
      It has no files to edit. Drop the folder that it was built from.
    </EmptyState>
  );
  return (
    <Split
      id="source-ir"
      size="40%"
      first={explanation}
      second={<PageCheck key={layer.id} layer={layer} />}
    />
  );
}
