import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef } from 'react';
import { reactApp } from '../support/react';

/** Rows of several heights, which the library learns only as it draws them. */
function Measured() {
  const scroller = useRef(null);
  const list = useVirtualizer({
    count: 150,
    getScrollElement: () => scroller.current,
    estimateSize: () => 25,
  });
  return (
    <div ref={scroller} style={{ height: 300, overflow: 'auto' }}>
      <div style={{ height: list.getTotalSize(), position: 'relative' }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            className="row"
            data-index={index}
            ref={list.measureElement}
            style={{
              position: 'absolute',
              height: 20 + (index % 4) * 15,
              transform: `translateY(${start}px)`,
            }}
          >
            Row {index}
          </div>
        ))}
      </div>
    </div>
  );
}

export const measured = reactApp(Measured);
