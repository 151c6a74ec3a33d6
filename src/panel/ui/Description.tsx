import type { ReactNode } from 'react';

/** Text that was written for an agent, in which backticks mark code. */
export function Description({ text }: { text: string }): ReactNode {
  return String(text)
    .split(/`([^`]+)`/)
    .map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part));
}
