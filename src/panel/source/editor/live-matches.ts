/** Shows each site's match count at the end of its line, and highlights the one that the cursor is in. */
import { type Extension, type Range, StateEffect } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from '@codemirror/view';
import type { Count, Refusal } from '../../../extension/inspector/commands';
import { matchesRoute } from '../../../ir/route';
import { queryParams } from '../../../ir/template';
import { count } from '../../ui/count';
import { inspector } from '../../state/highlight';
import { clearHighlight, highlight, pageAddress, pollPage, privacy } from '../page';
import { setSites, type QueryRange, sites } from './sites';

class Chip extends WidgetType {
  constructor(
    readonly text: string,
    readonly tone: string,
    readonly title = '',
  ) {
    super();
  }

  override eq(other: Chip): boolean {
    return this.text === other.text && this.tone === other.tone && this.title === other.title;
  }

  toDOM(): HTMLElement {
    const chip = Object.assign(document.createElement('span'), { title: this.title });
    chip.className = `chip source-count ${this.tone}`;
    chip.textContent = this.text;
    return chip;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

function chipFor({ lookup, view }: QueryRange, found: Count | Refusal): Chip {
  if ('invalid' in found) return new Chip('invalid selector', 'error', found.invalid);
  const { matches, rendered } = found;
  if (!matches) {
    const address = pageAddress();
    const isElsewhere = view && address && !matchesRoute(view.route, address);
    return isElsewhere
      ? new Chip(`on ${view.name}`, 'elsewhere', view.route)
      : new Chip('no match', 'warning');
  }
  const hidden = rendered < matches ? `, ${matches - rendered} hidden` : '';
  return queryParams(lookup.query).length
    ? new Chip(count(matches, 'candidate') + hidden, 'ok', 'The arguments will choose among these')
    : new Chip(count(matches, 'match', 'matches') + hidden, 'ok');
}

const counted = StateEffect.define();

class LiveMatches {
  decorations: DecorationSet = Decoration.none;
  readonly #view: EditorView;
  #counts = new Map<string, Count | Refusal>();
  #polling = new AbortController();
  #highlighted?: QueryRange;

  constructor(view: EditorView) {
    this.#view = view;
    this.#countAgain();
  }

  update(update: ViewUpdate): void {
    const has = (type: typeof counted | typeof setSites): boolean =>
      update.transactions.some(({ effects }) => effects.some((effect) => effect.is<unknown>(type)));
    if (has(setSites) || update.viewportMoved) this.#countAgain();
    if (has(counted) || has(setSites) || update.docChanged || update.viewportMoved) this.#decorate();
    const site = this.#siteAtCursor();
    if (site?.key !== this.#highlighted?.key) this.#highlight(site);
  }

  destroy(): void {
    this.#polling.abort();
    if (this.#highlighted) clearHighlight();
  }

  #sitesIn(from: number, to: number): Range<QueryRange>[] {
    const found: Range<QueryRange>[] = [];
    this.#view.state
      .field(sites)
      .between(from, to, (from, to, value) => void found.push({ from, to, value }));
    return found;
  }

  #sitesInView(): Range<QueryRange>[] {
    return this.#sitesIn(this.#view.viewport.from, this.#view.viewport.to);
  }

  #siteAtCursor(): QueryRange | undefined {
    const { head } = this.#view.state.selection.main;
    return this.#view.hasFocus ? this.#sitesIn(head, head).at(-1)?.value : undefined;
  }

  #highlight(site: QueryRange | undefined): void {
    this.#highlighted = site;
    if (site) highlight(site.lookup, site.label);
    else clearHighlight();
  }

  #countAgain(): void {
    this.#polling.abort();
    const { signal } = (this.#polling = new AbortController());
    pollPage(async () => {
      const shown = this.#sitesInView().map(({ value }) => value);
      if (!shown.length) return;
      const lookups = shown.map(({ lookup }) => lookup);
      // A page that cannot be reached has no counts.
      const answers = await inspector.remote.count(lookups, privacy()).catch(() => []);
      if (signal.aborted) return;
      this.#counts = new Map(answers.map((answer, i) => [shown[i]!.key, answer]));
      this.#view.dispatch({ effects: counted.of(null) });
      // The page may have replaced the elements.
      if (this.#highlighted) this.#highlight(this.#highlighted);
    }, signal);
  }

  #decorate(): void {
    const { doc } = this.#view.state;
    const chips = this.#sitesInView().flatMap(({ to, value: site }) => {
      const found = this.#counts.get(site.key);
      const end = doc.lineAt(to - Number(doc.lineAt(to).from === to && to > 0)).to;
      return found ? Decoration.widget({ widget: chipFor(site, found), side: 1 }).range(end) : [];
    });
    this.decorations = Decoration.set(chips, true);
  }
}

export const liveMatches: Extension = [
  sites,
  ViewPlugin.fromClass(LiveMatches, { decorations: (plugin) => plugin.decorations }),
];
