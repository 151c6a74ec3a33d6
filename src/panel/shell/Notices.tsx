import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dismissNotice, useNotices } from '../state/notices';
import { Banner } from '../ui/Banner';
import { Button, IconButton } from '../ui/Button';
import { DiagnosticList } from '../ui/DiagnosticList';
import { Dialog } from '../ui/Dialog';

export function Notices(): ReactNode {
  const { notice, question } = useNotices();
  return (
    <>
      {notice && (
        <Banner tone={notice.tone} actions={<IconButton icon={X} label="Dismiss" onClick={dismissNotice} />}>
          {notice.text}
          {notice.diagnostics && (
            <div className="banner-details" tabIndex={0}>
              <DiagnosticList diagnostics={notice.diagnostics} />
            </div>
          )}
        </Banner>
      )}
      {question && (
        <Dialog title={question.title} onClose={() => question.answer()}>
          <p className="prose">{question.detail}</p>
          <footer>
            <Button onClick={() => question.answer()}>Cancel</Button>
            {question.choices.map((choice, i) => (
              <Button
                key={choice}
                variant={i === question.choices.length - 1 ? 'primary' : 'outline'}
                onClick={() => question.answer(choice)}
              >
                {choice}
              </Button>
            ))}
          </footer>
        </Dialog>
      )}
    </>
  );
}
