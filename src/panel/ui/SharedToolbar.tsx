/** One toolbar over parts that take turns. Its lead stays, and so keeps the focus when it switches them. */
import { createContext, use, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { Toolbar } from './Toolbar';

const Slot = createContext<HTMLElement | null>(null);

export function SharedToolbar({ lead, children }: { lead: ReactNode; children: ReactNode }): ReactNode {
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  return (
    <>
      <Toolbar>
        {lead}
        <div ref={setSlot} style={{ display: 'contents' }} />
      </Toolbar>
      <Slot value={slot}>{children}</Slot>
    </>
  );
}

/** What a part puts in the toolbar that it shares. */
export function ToolbarItems({ children }: { children: ReactNode }): ReactNode {
  const slot = use(Slot);
  return slot && createPortal(children, slot);
}
