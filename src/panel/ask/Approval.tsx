import { ShieldQuestion, TriangleAlert } from 'lucide-react';
import { Fragment, useEffect, useRef, useState, type ReactNode } from 'react';
import { shownArguments } from '../../extension/approval/shown-arguments';
import type { Arguments } from '../form/fields';
import { FlatFields } from '../form/FlatFields';
import { Button } from '../ui/Button';
import { Description } from '../ui/Description';
import { Advice } from './CallCard';
import { focusComposer } from './Composer';
import type { Answer, CallEntry, Question } from './loop/transcript';
import '../runs/RunsView.css';

export function Approval({ entry, question }: { entry: CallEntry; question: Question }): ReactNode {
  const { tool, origin, slots, offersRest, isRepeat } = question;
  const [secrets, setSecrets] = useState<Arguments>({});
  const form = useRef<HTMLFormElement>(null);
  const isDestructive = tool.effect === 'destructive';
  const args = shownArguments(entry.args, []);

  // The focus goes to no button and no field, so that a key meant for something else allows nothing.
  useEffect(() => {
    const typing = document.activeElement as HTMLTextAreaElement | null;
    if (document.hasFocus() && !typing?.value) form.current!.focus({ preventScroll: true });
  }, []);

  function answer(given: Answer): void {
    if (given.allows !== 'nothing' && !form.current!.reportValidity()) return;
    question.answer(given);
    focusComposer();
  }

  return (
    <form
      ref={form}
      className="ask-approval tool-form stack"
      data-destructive={isDestructive}
      aria-label={`Allow ${entry.name}?`}
      tabIndex={-1}
      onSubmit={(event) => {
        event.preventDefault();
        answer({ allows: 'once', secrets });
      }}
    >
      <div>
        <div className="row wrap">
          {isDestructive ? <TriangleAlert /> : <ShieldQuestion />}
          <h2 className="spacer prose">
            Allow <code>{tool.name}</code> on {tool.frame ? 'a frame of ' : ''}
            {new URL(origin).host}?
          </h2>
          {isDestructive && <span className="chip error">Destructive</span>}
          {tool.layerId === undefined && <span className="chip">The page’s own tool</span>}
          <Advice advice={entry.advice} />
        </div>
        <p className="muted prose">
          <Description text={tool.description} />
        </p>
      </div>
      {isRepeat && (
        <p className="ask-gist warning">The same call failed earlier, and may have taken effect.</p>
      )}
      {args.length > 0 && (
        <dl className="run-arguments mono">
          {args.map(([name, value]) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      {slots.length > 0 && (
        <>
          <h3>For the page only. The model never sees what you type here.</h3>
          <FlatFields
            fields={slots}
            args={secrets}
            secrets={{ marked: slots.map(({ name }) => name) }}
            onChange={setSecrets}
          />
        </>
      )}
      <div className="row wrap">
        <Button type="submit" variant="primary" once>
          Allow
        </Button>
        {offersRest && (
          <Button
            once
            title="On this site, until the conversation ends. A destructive tool still asks."
            onClick={() => answer({ allows: 'rest', secrets })}
          >
            Allow the rest
          </Button>
        )}
        <Button once onClick={() => answer({ allows: 'nothing' })}>
          Decline
        </Button>
      </div>
    </form>
  );
}
