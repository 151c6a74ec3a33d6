/** Lets a person point at an element without the page hearing of it. */
import type { ShadowAccess } from '../../engine/tree';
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

export function startPicker(host: PickerHost, signal: AbortSignal): void {
  let hovered: Element | undefined;
  let isPressed = false;
  const elementOf = (event: Event): Element | undefined => {
    const hit = hitOf(event, host.shadows);
    return hit && pickable(hit);
  };
  const hover = (element?: Element): void => {
    if (element !== hovered && !isPressed) host.onHover((hovered = element));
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
      const element = event.button === 0 && !isPressed && elementOf(event);
      if (!element) return;
      isPressed = true;
      host.onPress(element);
    });
    on('pointerup', (event) => {
      swallow(event);
      // The click is still to come.
      if (isPressed) setTimeout(host.onEnd);
    });
    on('keydown', (event: KeyboardEvent) => {
      if (event.key !== 'Escape') return;
      swallow(event);
      host.onEnd();
    });
  }, signal);
}
