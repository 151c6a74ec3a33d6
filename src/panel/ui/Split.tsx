import { useRef, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { useSize } from './use-size';
import './Split.css';

interface Props {
  /** The name under which the position is remembered. */
  id: string;
  first: ReactNode;
  second: ReactNode;
  /** Of the first pane. */
  size?: string;
  /** The width in pixels under which the panes are stacked. */
  stackBelow?: number;
}

export function Split({ id, first, second, size = '30%', stackBelow = 560 }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const narrow = useSize(frame).width < stackBelow;
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, onlySaveAfterUserInteractions: true });

  return (
    <Group
      className="split"
      elementRef={frame}
      orientation={narrow ? 'vertical' : 'horizontal'}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
    >
      <Panel id={`${id}-first`} className="pane split-pane" defaultSize={size} minSize={54}>
        {first}
      </Panel>
      <Separator className="split-handle" aria-label="Resize" />
      <Panel id={`${id}-second`} className="pane split-pane" minSize={54}>
        {second}
      </Panel>
    </Group>
  );
}
