import { ContextMenu, Tooltip } from 'radix-ui';
import { FRUITS, reactApp } from '../support/react';

export const contextMenu = reactApp(({ set }) => (
  <ContextMenu.Root>
    <input />
    <ContextMenu.Trigger id="bowl">Bowl</ContextMenu.Trigger>
    <ContextMenu.Portal>
      <ContextMenu.Content>
        {FRUITS.map((fruit) => (
          <ContextMenu.Item key={fruit} onSelect={() => set({ fruit })}>
            {fruit}
          </ContextMenu.Item>
        ))}
      </ContextMenu.Content>
    </ContextMenu.Portal>
  </ContextMenu.Root>
));

export const tooltips = reactApp(() => (
  <Tooltip.Provider delayDuration={400} disableHoverableContent>
    {FRUITS.map((fruit) => (
      <Tooltip.Root key={fruit}>
        <Tooltip.Trigger style={{ margin: 40 }}>{fruit}</Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content aria-label="Tip" className="tip">
            <b>About {fruit}</b>
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    ))}
  </Tooltip.Provider>
));
