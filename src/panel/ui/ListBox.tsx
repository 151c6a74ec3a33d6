import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useId, useMemo, useRef, type KeyboardEvent, type ReactNode } from 'react';
import './ListBox.css';

const ROW_HEIGHT = 24;

export type Modifiers = Pick<KeyboardEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>;

interface Props<Item> {
  label: string;
  items: readonly Item[];
  keyOf(item: Item): string;
  /** The key of the selected item. */
  selected: string | undefined;
  /** The keys of all the selected items, in a list where there can be several. */
  marked?: string[];
  onSelect(item: Item, keys: Modifiers): void;
  /** Enter on the selected item. */
  onActivate?(item: Item): void;
  render(item: Item): ReactNode;
  /** A heading is shown wherever this changes. */
  groupOf?(item: Item): string;
}

export function ListBox<Item>({
  label,
  items,
  keyOf,
  selected,
  marked,
  onSelect,
  onActivate,
  render,
  groupOf,
}: Props<Item>): ReactNode {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  /** A heading, or the index of an item. */
  const rows = useMemo(
    () =>
      items.flatMap((item, i): (string | number)[] =>
        groupOf && (i === 0 || groupOf(item) !== groupOf(items[i - 1]!)) ? [groupOf(item), i] : [i],
      ),
    [items, groupOf],
  );
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const at = items.findIndex((item) => keyOf(item) === selected);
  const selectedRow = rows.indexOf(at);
  useEffect(() => {
    if (selectedRow >= 0) virtual.scrollToIndex(at === 0 ? 0 : selectedRow);
  }, [at, selectedRow, virtual]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && at >= 0 && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      return onActivate?.(items[at]!);
    }
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT);
    const to = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + page,
      PageUp: at - page,
      Home: 0,
      End: Infinity,
    }[event.key];
    if (to === undefined || !items.length) return;
    event.preventDefault();
    onSelect(items[Math.max(0, Math.min(to, items.length - 1))]!, event);
  }

  const shown = virtual.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="list-box scroll"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-multiselectable={marked && true}
      aria-activedescendant={shown.some(({ index }) => index === selectedRow) ? `${id}-${at}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: virtual.getTotalSize(), paddingTop: shown[0]?.start }}>
        {shown.map(({ index }) => {
          const row = rows[index]!;
          if (typeof row === 'string') {
            return (
              <div key={`heading ${index}`} className="list-heading ellipsis" aria-hidden>
                {row}
              </div>
            );
          }
          const item = items[row]!;
          return (
            <div
              key={keyOf(item)}
              id={`${id}-${row}`}
              className="row"
              role="option"
              aria-selected={marked?.includes(keyOf(item)) ?? row === at}
              aria-posinset={row + 1}
              aria-setsize={items.length}
              aria-description={groupOf?.(item)}
              onClick={(event) => onSelect(item, event)}
            >
              {render(item)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
