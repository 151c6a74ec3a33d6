/** Whether Journeys shows its plans, and which. */
import { create } from 'zustand';
import { openView } from '../state/navigation';

export const useShownPlan = create<{ isShown: boolean; file?: string }>(() => ({ isShown: false }));

export function openPlan(file: string): void {
  useShownPlan.setState({ isShown: true, file });
  openView('journeys');
}
