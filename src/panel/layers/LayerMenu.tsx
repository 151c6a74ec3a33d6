import { ChevronDown, Layers, Trash2, TriangleAlert } from 'lucide-react';
import { useRef, type MouseEvent, type ReactNode } from 'react';
import { worker } from '../../extension/client';
import type { Layer, Library } from '../../extension/layer';
import { isEnabledOn, selectLayer, useCurrentLayer } from '../state/library';
import { ask, attempt } from '../state/notices';
import { useScriptableOrigin } from '../state/tab';
import { Button, IconButton } from '../ui/Button';
import { count } from '../ui/count';
import { LoadButtons, NewLayerButton } from './LoadButtons';
import { setEnabled } from './site';

async function remove(id: string, title: string, detail: string): Promise<void> {
  if (await ask({ title, detail, choices: ['Remove'] })) await worker.removeLayer(id);
}

function RemoveButton({ id, name, detail }: { id: string; name: string; detail: string }): ReactNode {
  return (
    <IconButton
      icon={Trash2}
      label={`Remove ${name}`}
      onClick={() => attempt(remove(id, `Remove ${name}?`, detail))}
    />
  );
}

function Sites({ layer }: { layer: Layer }): ReactNode {
  const here = useScriptableOrigin();
  const suggested = layer.info?.origins ?? [];
  // A site that is switched off stays listed, so that a slip can be undone.
  const listed = useRef(new Set<string>());
  for (const origin of layer.origins) listed.current.add(origin);
  const origins = [...new Set([...(here ? [here] : []), ...suggested, ...listed.current])];
  if (!origins.length) return null;
  return (
    <div role="group" aria-label="Sites">
      <h3 className="ellipsis">Enable “{layer.name}” on</h3>
      {origins.map((origin) => (
        <label key={origin} className="menu-row">
          <input
            type="checkbox"
            checked={isEnabledOn(layer, origin)}
            onChange={({ target }) => setEnabled(layer.id, origin, target.checked)}
          />
          <span className="ellipsis spacer">{origin}</span>
          <span className="muted">
            {origin === here ? 'this site' : suggested.includes(origin) && 'named in the corpus'}
          </span>
        </label>
      ))}
    </div>
  );
}

export function LayerMenu({ library: { layers, damaged } }: { library: Library }): ReactNode {
  const current = useCurrentLayer();
  const here = useScriptableOrigin();
  const closeAfterCommand = ({ target, currentTarget }: MouseEvent<HTMLElement>): void => {
    if ((target as Element).closest('button')) currentTarget.hidePopover();
  };

  return (
    <>
      <Button
        variant="quiet"
        className="layer-button"
        icon={Layers}
        popoverTarget="layer-menu"
        title="Layers"
      >
        <span className="visually-hidden">Layers: </span>
        <span className="ellipsis">{current?.name ?? 'No layer'}</span>
        {damaged.length > 0 && (
          <TriangleAlert className="outcome-icon warning" role="img" aria-label="with damaged records" />
        )}
        <ChevronDown />
      </Button>
      <div
        id="layer-menu"
        className="layer-menu"
        popover="auto"
        role="dialog"
        aria-label="Layers"
        onClick={closeAfterCommand}
      >
        {layers.length > 0 && (
          <div role="group" aria-label="Stored layers">
            <h3>Layers</h3>
            {layers.map((layer) => (
              <div key={layer.id} className="menu-row">
                <label className="row spacer">
                  <input
                    type="radio"
                    name="layer"
                    checked={layer.id === current?.id}
                    onChange={() => attempt(selectLayer(layer.id))}
                  />
                  <span className="ellipsis">{layer.name}</span>
                  {isEnabledOn(layer, here) && <span className="chip ok">on here</span>}
                  <span className="spacer" />
                  <span className="muted">
                    {count(layer.toolCount, 'tool')}
                    {!layer.hasSource && ', IR'}
                  </span>
                </label>
                <RemoveButton
                  id={layer.id}
                  name={`“${layer.name}”`}
                  detail={`Its tools leave every site.${layer.hasSource ? ' Edits that you have not written back or exported are lost; its folder is not touched.' : ''}`}
                />
              </div>
            ))}
          </div>
        )}
        {damaged.length > 0 && (
          <div role="group" aria-label="Damaged records">
            <h3>Records that cannot be read</h3>
            {damaged.map(({ id, problem }) => (
              <div key={id} className="menu-row">
                <TriangleAlert className="outcome-icon warning" />
                <span className="spacer prose menu-text">{problem}</span>
                <RemoveButton
                  id={id}
                  name="the damaged record"
                  detail={`${problem}\nNo other layer is affected.`}
                />
              </div>
            ))}
          </div>
        )}
        {current && <Sites key={current.id} layer={current} />}
        <div className="menu-commands">
          <LoadButtons variant="quiet" />
          <NewLayerButton variant="quiet" />
        </div>
      </div>
    </>
  );
}
