import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { Button } from './Button';
import './Dialog.css';

interface Props {
  title: string;
  onClose(): void;
  children: ReactNode;
}

/** Modal for as long as it is mounted. */
export function Dialog({ title, onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    // Closing, unlike removing, hands the focus back.
    return () => element.close();
  }, []);
  return (
    <dialog ref={dialog} className="dialog stack" aria-labelledby={titleId} onCancel={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}

interface FooterProps {
  submit: string;
  disabled?: boolean;
  onCancel(): void;
  /** Further buttons, which come first. */
  children?: ReactNode;
}

export function FormFooter({ submit, disabled, onCancel, children }: FooterProps): ReactNode {
  return (
    <footer>
      {children}
      <Button onClick={onCancel}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={disabled}>
        {submit}
      </Button>
    </footer>
  );
}
