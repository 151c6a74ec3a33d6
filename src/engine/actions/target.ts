/** Waits until a step's one target is rendered, enabled, still and not covered. */
import { closest, contains, describe, isRendered, matches, some } from '../dom';
import { Blocked, Failure } from '../outcomes';
import { nextFrame } from '../timing';
import type { ActionContext } from './context';
import { commitField } from './focus';

export interface Target {
  element: Element;
  /** The innermost element at the point, which is what a real pointer would hit. */
  hit: Element;
  /** In the viewport of the element's own document. */
  x: number;
  y: number;
}

const DISABLED =
  'button:disabled,input:disabled,select:disabled,textarea:disabled,option:disabled,[aria-disabled=true],[inert]';

export function elementAt({ reader }: ActionContext, owner: Document, x: number, y: number): Element | null {
  let hit = owner.elementFromPoint(x, y);
  for (let inner; hit && (inner = reader.shadows.open(hit)?.elementFromPoint(x, y)) && inner !== hit;)
    hit = inner;
  return hit;
}

function hitTest(context: ActionContext, element: Element): Target | Blocked {
  const box =
    [...element.getClientRects()].find((rect) => rect.width && rect.height) ??
    element.getBoundingClientRect();
  const x = box.left + box.width / 2;
  const y = box.top + box.height / 2;
  const hit = elementAt(context, element.ownerDocument, x, y);
  if (!hit) return new Blocked(() => 'outside the viewport');
  const isOwnLabel = (above: Element): boolean => (above as HTMLLabelElement).control === element;
  if (contains(element, hit) || closest(hit, isOwnLabel)) return { element, hit, x, y };
  return new Blocked(() => `covered by ${describe(hit)}`);
}

function reach(context: ActionContext, element: Element): Target | Blocked {
  let outcome = hitTest(context, element);
  for (const block of ['center', 'end', 'start'] as const) {
    if (!(outcome instanceof Blocked)) break;
    element.scrollIntoView({ block, inline: 'center', behavior: 'instant' });
    outcome = hitTest(context, element);
  }
  return outcome;
}

function isAnimated(element: Element): boolean {
  return element.ownerDocument.getAnimations().some(({ playState, effect }) => {
    const { target } = effect as KeyframeEffect;
    return playState === 'running' && target && contains(target, element);
  });
}

export function readyTarget(context: ActionContext): Promise<Target> {
  const { step, args, reader } = context;
  const query = step.query!;
  let hasWaited = false;
  const attempt = async (): Promise<Target | Blocked> => {
    const found = reader.find(query, args);
    const shown = found.filter(isRendered);
    context.aim(shown.length ? shown : found);
    const [element] = shown;
    const mustSettle = hasWaited;
    hasWaited = true;
    if (!element)
      return new Blocked(() => (found.length ? 'hidden' : reader.explainMiss(query, args, step.target)));
    if (shown.length > 1) {
      throw new Failure(
        `${shown.length} elements match (${some(shown, describe)}); add a predicate, or #0 for the first`,
      );
    }
    if (closest(element, (above) => matches(above, DISABLED))) {
      commitField(context.memory);
      return new Blocked(() => 'disabled');
    }
    if (mustSettle || context.watcher.isFresh(element) || isAnimated(element)) {
      const place = (): string => JSON.stringify(element.getBoundingClientRect());
      const before = place();
      await nextFrame();
      await context.proceed();
      if (!element.isConnected || place() !== before) return new Blocked(() => 'moving');
    }
    return reach(context, element);
  };
  return context.until(attempt);
}
