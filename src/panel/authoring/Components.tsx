/** The components of the view that the page is on, each with how many elements it matches now. */
import { Crosshair } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { viewAt } from '../../authoring/views';
import type { ComponentEntry } from '../../compiler/types';
import { NO_PRIVACY } from '../../extension/inspector/client';
import type { Query } from '../../ir/types';
import { clearHighlight, pollPage } from '../source/page';
import type { Source } from '../source/store';
import { inspector } from '../state/highlight';
import { openSource } from '../state/navigation';
import { attempt } from '../state/notices';
import { IconButton } from '../ui/Button';
import { startPicking } from './picking';

const queryOf = ({ locators }: ComponentEntry): Query => ({ parts: [{ locators }] });

function useCounts(components: ComponentEntry[]): Map<ComponentEntry, number> {
  const [counts, setCounts] = useState(new Map<ComponentEntry, number>());
  useEffect(() => {
    if (!components.length) return;
    const polling = new AbortController();
    async function recount(): Promise<void> {
      const lookups = components.map((component) => ({ query: queryOf(component) }));
      // A page that is loading has no counts.
      const found = await inspector.remote.count(lookups, NO_PRIVACY).catch(() => []);
      if (polling.signal.aborted) return;
      setCounts(new Map(found.map((one, at) => [components[at]!, 'matches' in one ? one.matches : 0])));
    }
    pollPage(recount, polling.signal, 'build');
    return () => polling.abort();
  }, [components]);
  return counts;
}

export function Components({ source: { id, compilation }, url }: { source: Source; url: string }): ReactNode {
  const view = viewAt(compilation.index().views, url);
  const components = useMemo(
    () =>
      compilation.index().components.filter((component) => [undefined, view?.name].includes(component.view)),
    [compilation, view],
  );
  const counts = useCounts(components);
  useEffect(() => clearHighlight, []);

  function row(component: ComponentEntry, at: number): ReactNode {
    const { name, ancestors, locators, position } = component;
    const matches = counts.get(component);
    const highlight = (): void => void inspector.highlightQuery(queryOf(component), {}, name);
    const repair = (): void => {
      clearHighlight();
      attempt(startPicking({ layerId: id, purpose: 'repair', component }));
    };
    return (
      <li
        key={at}
        className="row"
        style={{ paddingLeft: 4 + ancestors.length * 12 }}
        onMouseEnter={highlight}
        onMouseLeave={clearHighlight}
      >
        <button
          className="name mono ellipsis"
          title={locators.join('\n')}
          onFocus={highlight}
          onBlur={clearHighlight}
          onClick={() => openSource(position)}
        >
          {name}
        </button>
        {matches !== undefined && (
          <span className={`chip ${matches ? '' : 'warning'}`} title="Matches on the page now">
            {matches || 'no match'}
          </span>
        )}
        <IconButton
          icon={Crosshair}
          label={`Pick ${name} again`}
          disabled={!compilation.ir}
          onClick={repair}
        />
      </li>
    );
  }

  return (
    <div className="scroll build-components">
      <h2 className="row">
        <span>{view?.name ?? 'No view here yet'}</span>
        <code className="muted ellipsis">{view?.route}</code>
      </h2>
      {components.length ? (
        <ul aria-label="Components">{components.map(row)}</ul>
      ) : (
        <p className="muted">What you pick or record on this page is listed here.</p>
      )}
    </div>
  );
}
