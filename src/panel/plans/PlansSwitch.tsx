import type { ReactNode } from 'react';
import { Segmented } from '../ui/Segmented';
import { useShownPlan } from './shown';

const OPTIONS = [
  { value: false, label: 'Graph', title: 'What an agent is told to call next' },
  { value: true, label: 'Plans', title: 'Tests that show whether the layer still works' },
];

export function PlansSwitch(): ReactNode {
  const isShown = useShownPlan((state) => state.isShown);
  return (
    <Segmented
      label="Show"
      value={isShown}
      options={OPTIONS}
      onChange={(isShown) => useShownPlan.setState({ isShown })}
    />
  );
}
