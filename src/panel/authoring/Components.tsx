/** The components of the view that the page is on, each with how many elements it matches now. */
import { Crosshair } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { viewAt } from '../../authoring/views';
import type { ComponentEntry } from '../../compiler/types';
import type { Query } from '../../ir/types';
import type { Source } from '../source/store';
import { inspector } from '../state/highlight';
import { openSource, useNavigation } from '../state/navigation';
import { attempt } from '../state/notices';
import { IconButton } from '../ui/Button';
import { startPicking } from './picking';

const RECOUNT_MS = 1000;

const queryOf = ({ locators }: ComponentEntry): Query => ({ parts: [{ locators }] });

function useCounts(components: ComponentEntry[]): Map<ComponentEntry, number> {
  const isShown = useNavigation(({ view }) => view === 'build');
  const [counts, setCounts] = useState(new Map<ComponentEntry, number>());
  useEffect(() => {
    if (!isShown || !components.length) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isCurrent = true;
    async function recount(): Promise<void> {
      const lookups = components.map((component) => ({ query: queryOf(component) }));
      // A page that is loading has no counts.
      const found = await inspector.remote.count(lookups, { views: [] }).catch(() => []);
      if (!isCurrent) return;
      setCounts(new Map(found.map((one, at) => [components[at]!, 'matches' in one ? one.matches : 0])));
      timer = setTimeout(recount, RECOUNT_MS);
    }
    void recount();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [components, isShown]);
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
  useEffect(() => () => void inspector.clearHighlight(), []);

  function row(component: ComponentEntry, at: number): ReactNode {
    const { name, ancestors, locators, position } = component;
    const matches = counts.get(component);
    const highlight = (): void => void inspector.highlightQuery(queryOf(component), {}, name);
    const clear = (): void => void inspector.clearHighlight();
    const repair = (): void => {
      clear();
      attempt(startPicking({ layerId: id, purpose: 'repair', component }));
    };
    return (
      <li
        key={at}
        className="row"
        style={{ paddingLeft: 4 + ancestors.length * 12 }}
        onMouseEnter={highlight}
        onMouseLeave={clear}
      >
        <button
          className="name mono ellipsis"
          title={locators.join('\n')}
          onFocus={highlight}
          onBlur={clear}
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
