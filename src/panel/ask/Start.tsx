import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatMs } from '../result/outcome';
import { openView } from '../state/navigation';
import { useTab } from '../state/tab';
import { Button } from '../ui/Button';
import { count } from '../ui/count';
import { EmptyState } from '../ui/EmptyState';
import { focusComposer } from './Composer';
import { chooseModel, useSession, type Attempt } from './session';

function Earlier({ attempts }: { attempts: Attempt[] }): ReactNode {
  function askAgain(draft: string): void {
    useSession.setState({ draft });
    focusComposer();
  }
  return (
    <section className="scroll ask-earlier" aria-label="Earlier conversations">
      <div className="ask-column stack">
        <h2>Earlier conversations</h2>
        <p className="muted">To compare, put the page back as it was, switch Guidance, and ask again.</p>
        {attempts.map((attempt) => (
          <button
            key={attempt.id}
            type="button"
            title="Ask this again"
            onClick={() => askAgain(attempt.goal)}
          >
            <span className="row">
              <span className="ellipsis spacer">{attempt.goal}</span>
              {!attempt.hasAnswered && <span className="chip warning">No answer</span>}
              <span className={`chip ${attempt.guidance === 'given' ? 'accent' : ''}`}>
                Guidance {attempt.guidance === 'partly' ? 'partly given' : attempt.guidance}
              </span>
            </span>
            <span className="ask-figures muted">
              <span>
                {count(attempt.calls, 'call')}
                {attempt.failures > 0 && ` (${attempt.failures} failed or not run)`}
              </span>
              <span>{count(attempt.inputTokens + attempt.outputTokens, 'token')}</span>
              <span>{formatMs(attempt.modelMs + attempt.toolMs)}</span>
              <span>{attempt.model}</span>
            </span>
          </button>
        ))}
      </div>
    </section>
  );
}

/** What stands in place of a conversation that has not begun. */
export function Start(): ReactNode {
  const { settings, earlier } = useSession();
  const tools = useTab(({ status }) => status?.offered.length);
  if (!settings)
    return (
      <EmptyState
        icon={MessagesSquare}
        title="Watch a model use this page’s tools"
        actions={
          <Button variant="primary" onClick={chooseModel}>
            Choose a model
          </Button>
        }
      >
        Bring your own: Gemini, Anthropic, OpenAI, or one on your computer. Nothing is sent until you press
        Send.
      </EmptyState>
    );
  if (earlier.length) return <Earlier attempts={earlier} />;
  if (tools === 0)
    return (
      <EmptyState
        icon={MessagesSquare}
        title="This page offers no tools"
        actions={<Button onClick={() => openView('tools')}>Open Tools</Button>}
      >
        A model sees nothing of a page but its tools and their results.
      </EmptyState>
    );
  return (
    <EmptyState icon={MessagesSquare} title="Give the model a goal">
      {tools !== undefined && `It starts with the ${count(tools, 'tool')} that this page offers now. `}
      You are asked before it changes anything.
    </EmptyState>
  );
}
