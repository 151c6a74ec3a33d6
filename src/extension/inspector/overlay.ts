/** Draws boxes over elements. It is in the page only while it shows something, and never takes a hit. */
import { OVERLAY_TAG } from '../../ir/vocabulary';
import css from './overlay.css?inline';

export interface Mark {
  element: Element;
  label?: string;
  /** `match` (the default) is one of several, `target` the one that counts. */
  tone?: 'match' | 'target';
}

export interface Overlay {
  /** Replaces what is shown. */
  show(marks: Mark[]): void;
  /** Takes everything out of the page. `show` may be called again. */
  remove(): void;
}

export { OVERLAY_TAG };

/** Drawn at once; further marks wait to hear that they are on screen. */
const EAGER_MARKS = 50;
const MAX_BOXES = 500;
const LABEL_HEIGHT = 22;

const hasNoBox = (element: Element): boolean => getComputedStyle(element).display === 'contents';

/** Where an element is in the top viewport, cut to the frames around it. */
function placeOf(element: Element): DOMRect {
  let { left, top, right, bottom } = element.getBoundingClientRect();
  if (left === right && hasNoBox(element)) {
    const content = new Range();
    content.selectNodeContents(element);
    ({ left, top, right, bottom } = content.getBoundingClientRect());
  }
  for (let view = element.ownerDocument.defaultView; view?.frameElement;) {
    const frame = view.frameElement as HTMLElement;
    const outer = frame.getBoundingClientRect();
    const scale = outer.width / frame.offsetWidth || 1;
    const { paddingLeft, paddingTop } = getComputedStyle(frame);
    const { innerWidth, innerHeight } = view;
    const place = (at: number, size: number, start: number, inset: number): number =>
      start + (inset + Math.min(Math.max(at, 0), size)) * scale;
    const x = (at: number): number =>
      place(at, innerWidth, outer.left, frame.clientLeft + parseFloat(paddingLeft));
    const y = (at: number): number =>
      place(at, innerHeight, outer.top, frame.clientTop + parseFloat(paddingTop));
    [left, top, right, bottom] = [x(left), y(top), x(right), y(bottom)];
    view = frame.ownerDocument.defaultView;
  }
  return new DOMRect(left, top, right - left, bottom - top);
}

function drawBox(box: HTMLElement, { label = '', tone = 'match' }: Mark, place: DOMRect, zoom: number): void {
  const [x, y, width, height] = [place.x, place.y, place.width, place.height].map((length) => length / zoom);
  const style = `left:${x}px;top:${y}px;width:${width}px;height:${height}px;--x:${x}px;--y:${y}px`;
  const side =
    place.top >= LABEL_HEIGHT ? 'above' : place.bottom < innerHeight - LABEL_HEIGHT ? 'below' : 'inside';
  const key = [style, label, tone, side].join();
  if (box.dataset.key === key) return;
  box.style.cssText = style;
  // The label is drawn from an attribute, so that no text of ours can be read from the page.
  Object.assign(box.dataset, { key, label, tone, side });
}

export function createOverlay(): Overlay {
  // Made-up tag names, so that no selector of a corpus matches them.
  const host = document.createElement(OVERLAY_TAG);
  const layer = document.createElement('sightkick-layer');
  const root = host.attachShadow({ mode: 'closed' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
  layer.popover = 'manual';
  layer.inert = true;
  root.append(layer);

  let shown: AbortController | undefined;

  /** The top layer stacks in the order of opening, so opening again goes above any dialog. */
  function raise(): void {
    if (!host.isConnected) document.documentElement.append(host);
    layer.togglePopover(false);
    layer.togglePopover(true);
  }

  function draw(marks: Iterable<Mark>): void {
    const places = Array.from(marks, (mark) => ({ mark, place: placeOf(mark.element) }))
      .filter(({ place }) => place.width > 0 && place.height > 0)
      .slice(0, MAX_BOXES);
    const zoom = layer.currentCSSZoom;
    while (layer.children.length > places.length) layer.lastChild!.remove();
    places.forEach(({ mark, place }, i) => {
      const box = layer.children[i] ?? layer.appendChild(document.createElement('sightkick-box'));
      drawBox(box as HTMLElement, mark, place, zoom);
    });
  }

  function remove(): void {
    shown?.abort();
    host.remove();
  }

  function show(marks: Mark[]): void {
    if (!marks.length) return remove();
    shown?.abort();
    const { signal } = (shown = new AbortController());
    const byElement = new Map(marks.map((mark) => [mark.element, mark]));
    const onScreen = new Set([...byElement.values()].slice(0, EAGER_MARKS));
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        onScreen[isIntersecting || hasNoBox(target) ? 'add' : 'delete'](byElement.get(target)!);
      }
    });
    for (const element of byElement.keys()) observer.observe(element);
    signal.addEventListener('abort', () => observer.disconnect());
    addEventListener('toggle', raise, { capture: true, signal });
    addEventListener('pagehide', remove, { signal });

    const follow = (): void => {
      if (signal.aborted) return;
      draw(onScreen);
      requestAnimationFrame(follow);
    };
    raise();
    follow();
  }

  return { show, remove };
}
