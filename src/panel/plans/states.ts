import { Circle, CircleStop, TriangleAlert } from 'lucide-react';
import { STEP_OUTCOMES, type Outcome } from '../result/outcome';

/** How a plan, or one of its steps, is marked. */
export const STATES = {
  waiting: { label: 'Not run', tone: '', icon: Circle },
  running: STEP_OUTCOMES.running,
  passed: { ...STEP_OUTCOMES.done, label: 'Passed' },
  failed: STEP_OUTCOMES.failed,
  stopped: { label: 'Stopped', tone: 'warning', icon: CircleStop },
  broken: { label: 'Has errors', tone: 'error', icon: TriangleAlert },
} satisfies Record<string, Outcome>;
