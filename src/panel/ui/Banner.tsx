import { CircleX, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from '../state/notices';
import './Banner.css';

export const TONE_ICONS = { error: CircleX, warning: TriangleAlert, info: Info };

interface Props {
  tone: Tone;
  actions?: ReactNode;
  children: ReactNode;
}

export function Banner({ tone, actions, children }: Props): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <div className={`banner ${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon />
      <div className="banner-text">{children}</div>
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}
