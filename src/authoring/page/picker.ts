/** Lets a person point at an element without the page hearing of it. */
import type { ShadowAccess } from '../../engine/query/tree';
import { hitOf, inEachWindow } from './hit';
import { pickable } from './pick';

interface PickerHost {
  shadows: ShadowAccess;
  onHover(element: Element | undefined): void;
  /** Called on the press, while a menu that the press will close is still open. */
  onPress(element: Element): void;
  /** Called once the click is over, or on Escape. */
  onEnd(): void;
}

const SWALLOWED = ['mousedown', 'mouseup', 'click', 'dblclick', 'auxclick', 'touchstart', 'touchend'];

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * A listener that the page put on `window` is called before ours. So the rest of the press is sent to an
 * element that is gone when the button comes up, and then there is no click for anything to hear.
 */
function divert({ pointerId, view }: PointerEvent, signal: AbortSignal): Element {
  const { document } = view!;
  const sink = document.documentElement.appendChild(document.createElement('sightkick-sink'));
  signal.addEventListener('abort', () => sink.remove());
  sink.setPointerCapture(pointerId);
  return sink;
}

export function startPicker(host: PickerHost, signal: AbortSignal): void {
  let hovered: Element | undefined;
  /** Set from the press on. */
  let sink: Element | undefined;
  const elementOf = (event: Event): Element | undefined => {
    const hit = hitOf(event, host.shadows);
    return hit && pickable(hit);
  };
  const hover = (element?: Element): void => {
    if (element !== hovered && !sink) host.onHover((hovered = element));
  };

  inEachWindow((view) => {
    const on = <Happening extends Event>(type: string, handle: (event: Happening) => void): void => {
      const listener = (event: Event): unknown => event.isTrusted && handle(event as Happening);
      view.addEventListener(type, listener, { capture: true, passive: false, signal });
    };
    for (const type of SWALLOWED) on(type, swallow);
    on('pointermove', (event) => hover(elementOf(event)));
    on('pointerout', ({ relatedTarget }: PointerEvent) => relatedTarget || hover());
    on('pointerdown', (event: PointerEvent) => {
      swallow(event);
      const element = event.button === 0 && !sink && elementOf(event);
      if (!element) return;
      host.onPress(element);
      sink = divert(event, signal);
    });
    on('pointerup', (event) => {
      swallow(event);
      sink?.remove();
      // A touch still has its other events to come.
      if (sink) setTimeout(host.onEnd);
    });
    on('keydown', (event: KeyboardEvent) => {
      if (event.key !== 'Escape') return;
      swallow(event);
      host.onEnd();
    });
  }, signal);
}
