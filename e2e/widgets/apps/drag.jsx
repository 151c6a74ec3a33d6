import { closestCenter, DndContext, PointerSensor, useSensor, useSensors } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable, verticalListSortingStrategy } from '@dnd-kit/sortable';
import { DragDropContext, Draggable, Droppable } from '@hello-pangea/dnd';
import { GridList, GridListItem, Button, useDragAndDrop } from 'react-aria-components';
import Sortable from 'sortablejs';
import { reactApp } from '../support/react';

const ROW = { padding: 12, border: '1px solid', width: 300 };
const FIVE = { order: 'ABCDE' };
const moved = (order, from, to) => ({ order: arrayMove([...order], from, to).join('') });
const Aside = () => <p id="aside">Not a list</p>;

function sortable(options) {
  return (root) => {
    const rows = (names) =>
      [...names].map((name) => `<li class="row" id="${name}" style="padding: 12px">${name}</li>`).join('');
    root.innerHTML = `<div style="display: flex"><style>ul { width: 200px; min-height: 200px }</style>
      <ul id="order">${rows(FIVE.order)}</ul><ul id="done"></ul><ul id="locked"></ul></div><p id="aside">Not a list</p>`;
    const lists = [...root.querySelectorAll('ul')];
    for (const list of lists)
      Sortable.create(list, { group: list.id === 'locked' ? 'other' : 'rows', animation: 150, ...options });
    const read = () =>
      Object.fromEntries(lists.filter((list) => list.textContent).map((list) => [list.id, list.textContent]));
    Object.defineProperty(window, 'state', { get: read });
  };
}

export const sortableNative = sortable({});
export const sortablePointer = sortable({ forceFallback: true });

function KitRow({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const shift = transform ? `translate(${transform.x}px, ${transform.y}px)` : undefined;
  return (
    <div ref={setNodeRef} className="row" id={id} style={{ ...ROW, transform: shift, transition }}>
      <button {...attributes} {...listeners}>
        =
      </button>
      {id}
    </div>
  );
}

function kit(activationConstraint, initial, { collisionDetection, height } = {}) {
  return reactApp(({ order, set }) => {
    const sensors = useSensors(useSensor(PointerSensor, { activationConstraint }));
    const onDragEnd = ({ active, over }) =>
      over && set(moved(order, order.indexOf(active.id), order.indexOf(over.id)));
    return (
      <DndContext {...{ sensors, onDragEnd, collisionDetection }}>
        <SortableContext items={[...order]} strategy={verticalListSortingStrategy}>
          <div style={{ height, overflow: height && 'auto', marginBottom: 100 }}>
            {[...order].map((id) => (
              <KitRow key={id} id={id} />
            ))}
          </div>
        </SortableContext>
        <Aside />
      </DndContext>
    );
  }, initial);
}

export const dndKit = kit({ distance: 8 }, FIVE);
export const dndKitHeld = kit({ delay: 250, tolerance: 5 }, FIVE);
export const dndKitLong = kit(
  undefined,
  { order: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ' },
  { collisionDetection: closestCenter, height: 250 },
);

export const pangea = reactApp(
  ({ order, set }) => (
    <DragDropContext
      onDragEnd={({ source, destination }) =>
        destination && set(moved(order, source.index, destination.index))
      }
    >
      <Droppable droppableId="list">
        {(list) => (
          <div ref={list.innerRef} {...list.droppableProps} style={{ width: 330, marginBottom: 100 }}>
            {[...order].map((id, index) => (
              <Draggable key={id} draggableId={id} index={index}>
                {({ innerRef, draggableProps, dragHandleProps }) => (
                  <div ref={innerRef} id={id} {...draggableProps} {...dragHandleProps}>
                    <div style={ROW}>{id}</div>
                  </div>
                )}
              </Draggable>
            ))}
            {list.placeholder}
          </div>
        )}
      </Droppable>
      <Aside />
    </DragDropContext>
  ),
  FIVE,
);

export const aria = reactApp(({ order, set }) => {
  const { dragAndDropHooks } = useDragAndDrop({
    getItems: (keys) => [...keys].map((key) => ({ 'text/plain': key })),
    onReorder({ keys: [key], target }) {
      const beside = target.dropPosition === 'before' ? key + target.key : target.key + key;
      if (key !== target.key) set({ order: order.replace(key, '').replace(target.key, beside) });
    },
  });
  return (
    <>
      <GridList aria-label="Rows" dragAndDropHooks={dragAndDropHooks}>
        {[...order].map((id) => (
          <GridListItem key={id} id={id} textValue={id} style={ROW}>
            <Button slot="drag">=</Button>
            {id}
          </GridListItem>
        ))}
      </GridList>
      <Aside />
    </>
  );
}, FIVE);
