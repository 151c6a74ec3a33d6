import {
  Check,
  CirclePause,
  CornerDownRight,
  Hourglass,
  LoaderCircle,
  X,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunRecord, StepTrace } from '../../ir/run';
import './outcome.css';

export interface Outcome {
  label: string;
  tone: 'ok' | 'error' | 'warning' | 'accent' | '';
  icon: LucideIcon;
}

export const STEP_OUTCOMES: Record<StepTrace['outcome'], Outcome> = {
  running: { label: 'Running', tone: 'accent', icon: LoaderCircle },
  paused: { label: 'Paused', tone: 'warning', icon: CirclePause },
  done: { label: 'OK', tone: 'ok', icon: Check },
  skipped: { label: 'Skipped', tone: '', icon: CornerDownRight },
  failed: { label: 'Failed', tone: 'error', icon: X },
};

export const QUEUED: Outcome = { label: 'Queued', tone: 'warning', icon: Hourglass };

export function outcomeOf({ status, envelope }: Pick<RunRecord, 'status' | 'envelope'>): Outcome {
  const { running, paused, done, skipped, failed } = STEP_OUTCOMES;
  if (status === 'paused') return paused;
  if (status === 'dialog') return { ...paused, label: 'Waiting for a dialog' };
  if (status === 'navigating') return { ...running, label: 'Loading the next page' };
  if (!envelope) return running;
  if (!envelope.ok) return failed;
  if (envelope.pending) return { label: 'Pending', tone: 'warning', icon: Hourglass };
  return envelope.skipped ? skipped : done;
}

export function OutcomeIcon({ outcome: { icon: Icon, label, tone } }: { outcome: Outcome }): ReactNode {
  return <Icon className={`outcome-icon ${tone}`} role="img" aria-label={label} />;
}

export function formatMs(ms: number): string {
  if (ms >= 999.5) return `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 1)} s`;
  return `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`;
}
