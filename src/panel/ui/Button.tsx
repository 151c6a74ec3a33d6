import { Check, Copy, type LucideIcon } from 'lucide-react';
import { useEffect, useState, type ComponentProps, type ReactNode } from 'react';
import { attempt } from '../state/notices';
import './Button.css';

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  variant?: 'primary' | 'outline' | 'quiet';
  /** Ignores the second click of a double click, wherever the first fell. */
  once?: boolean;
}

export function Button({
  icon: Icon,
  variant = 'outline',
  className = '',
  once,
  onClick,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button ${variant} ${className}`}
      onClick={(event) => (once && event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className = '',
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Button variant="quiet" className={`icon-only ${className}`} aria-label={label} title={label} {...rest} />
  );
}

const COPIED_SHOWN_MS = 1200;

interface CopyProps {
  label: string;
  icon?: LucideIcon;
  text(): string | undefined;
}

/** Copies nothing when `text` gives undefined. */
export function CopyButton({ label, icon = Copy, text }: CopyProps): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), COPIED_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    const content = text();
    if (content === undefined) return;
    await navigator.clipboard.writeText(content);
    setCopied(true);
  }

  return (
    <IconButton
      icon={copied ? Check : icon}
      label={label}
      data-copied={copied}
      onClick={() => attempt(copy())}
    />
  );
}
