import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import './EmptyState.css';

interface Props {
  icon?: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, actions, children }: Props): ReactNode {
  return (
    <div className="empty-state scroll">
      {Icon && <Icon />}
      <h2>{title}</h2>
      {children && <div className="muted">{children}</div>}
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}
