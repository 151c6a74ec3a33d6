/** HTML drag and drop, made of synthetic events. */
import { microtasks } from '../activity/clock';
import type { Point } from './device';
import { isLive, sendPointer } from './pointer-events';

export interface Drag {
  over(point: Point): Promise<void>;
  /** Drops it, if asked to and if what it is over has offered to take it. True if it did. */
  end(drops: boolean): Promise<boolean>;
}

/** With no source, it comes from outside the page, as a file does. */
export function dragOf(dataTransfer: DataTransfer, source?: Element): Drag {
  let last: Point;
  let isWelcome = false;
  const send = async (type: string, target?: Element, relatedTarget?: Element): Promise<boolean> => {
    const buttons = +/drag(enter|over|$)/.test(type);
    const isTaken =
      isLive(target) && !sendPointer(type, target, last, { dataTransfer, relatedTarget, buttons });
    await microtasks();
    return isTaken;
  };
  return {
    async over(point) {
      const previous = last?.hit;
      last = point;
      await send('drag', source);
      if (previous !== point.hit) {
        await send('dragenter', point.hit, previous);
        await send('dragleave', previous, point.hit);
      }
      isWelcome = await send('dragover', point.hit);
    },
    async end(drops) {
      await send(drops && isWelcome ? 'drop' : 'dragleave', last.hit);
      await send('dragend', source);
      return drops && isWelcome;
    },
  };
}

/** Nothing, if the page would rather follow the pointer itself. */
export async function beginDrag(source: Element, point: Point): Promise<Drag | undefined> {
  const dataTransfer = new DataTransfer();
  if (!sendPointer('dragstart', source, point, { dataTransfer, buttons: 1 })) return;
  sendPointer('pointercancel', source, point);
  const drag = dragOf(dataTransfer, source);
  await drag.over(point);
  return drag;
}
