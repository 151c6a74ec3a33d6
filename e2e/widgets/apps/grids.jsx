import { Pagination, TablePagination } from '@mui/material';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, useState } from 'react';
import { ListBox, ListBoxItem, ListLayout, Virtualizer } from 'react-aria-components';
import { reactApp } from '../support/react';

const numbered = (length) => Array.from({ length }, (_, at) => `Row ${at}`);

/** Its elements are kept from page to page. */
const paged = (Pager) =>
  reactApp(() => {
    const [page, setPage] = useState(0);
    return (
      <>
        <ul>
          {numbered(25)
            .slice(page * 10, page * 10 + 10)
            .map((text, at) => (
              <li key={at} className="row">
                {text}
              </li>
            ))}
        </ul>
        <Pager page={page} go={setPage} />
      </>
    );
  });

export const muiPages = paged(({ page, go }) => (
  <Pagination count={3} page={page + 1} onChange={(_, to) => go(to - 1)} />
));

export const muiTable = paged(({ page, go }) => (
  <TablePagination component="div" count={25} rowsPerPage={10} page={page} onPageChange={(_, to) => go(to)} />
));

export const ariaList = reactApp(() => (
  <Virtualizer layout={ListLayout} layoutOptions={{ rowHeight: 30 }}>
    <ListBox id="box" aria-label="Rows" style={{ height: 300, overflow: 'auto' }}>
      {numbered(100).map((text) => (
        <ListBoxItem key={text} className="row">
          {text}
        </ListBoxItem>
      ))}
    </ListBox>
  </Virtualizer>
));

export const sideways = reactApp(() => {
  const scroller = useRef(null);
  const list = useVirtualizer({
    horizontal: true,
    count: 60,
    getScrollElement: () => scroller.current,
    estimateSize: () => 80,
  });
  return (
    <div id="box" ref={scroller} style={{ width: 400, overflow: 'auto' }}>
      <div style={{ width: list.getTotalSize(), height: 40, position: 'relative' }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            className="row"
            style={{ position: 'absolute', width: 80, transform: `translateX(${start}px)` }}
          >
            Row {index}
          </div>
        ))}
      </div>
    </div>
  );
});
