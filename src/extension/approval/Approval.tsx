import { useEffect, useState, type ReactNode } from 'react';
import { TRIAL_TOOL } from '../author/protocol';
import type { Choice, Question } from './protocol';

/** The window comes up under a hand that was aiming at something else. */
const ARMING_MS = 700;

export function Approval({
  question,
  choose,
}: {
  question: Question;
  choose(choice: Choice): void;
}): ReactNode {
  const { origin, tool, description, args, client } = question;
  const isTrial = tool === TRIAL_TOOL;
  const [isArmed, setArmed] = useState(false);
  const [isForGood, setForGood] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setArmed, ARMING_MS, true);
    return () => clearTimeout(timer);
  }, []);

  return (
    <main>
      <header className="row">
        <img src="/icons/icon-48.png" alt="" width={32} height={32} />
        <div className="prose">
          <h1>
            Allow <code>{tool}</code>?
          </h1>
          <p className="muted">
            {isTrial
              ? 'These steps are in no layer, and may be destructive.'
              : 'Its layer marks it as destructive.'}
          </p>
        </div>
      </header>
      <section className="scroll stack" aria-label="The call" tabIndex={0}>
        <dl>
          <dt>Site</dt>
          <dd>
            <strong>{origin}</strong>
          </dd>
          <dt>Called by</dt>
          <dd>{client ? `${client}, on this computer` : 'The page, or an agent in it'}</dd>
          <dt>Does</dt>
          <dd>{description || tool}</dd>
        </dl>
        <h2>{isTrial ? 'Steps' : args.length ? 'Arguments' : 'No arguments'}</h2>
        <dl className="arguments mono">
          {args.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </section>
      <footer className="stack">
        <label className="row">
          <input type="checkbox" checked={isForGood} onChange={({ target }) => setForGood(target.checked)} />
          {isTrial
            ? 'Always allow any steps on this site, destructive ones too'
            : 'Always allow this tool on this site, whoever calls it'}
        </label>
        <div className="row">
          <span className="spacer" />
          <button type="button" className="button outline" autoFocus onClick={() => choose('refuse')}>
            Refuse
          </button>
          <button
            type="button"
            className="button primary"
            disabled={!isArmed}
            onClick={() => choose(isForGood ? 'always' : 'once')}
          >
            Allow
          </button>
        </div>
      </footer>
    </main>
  );
}
