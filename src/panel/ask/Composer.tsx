import { SendHorizontal, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { submitOnEnter } from '../form/Control';
import { Button } from '../ui/Button';
import { isBusy } from './loop/transcript';
import { hostOf } from './model/providers';
import { isUnencrypted, lacksKey, type Settings } from './model/settings';
import { chooseModel, send, useSession, useTranscript } from './session';

const BOX_ID = 'ask-message';

/** It waits a frame, since the box is hidden or absent until what had the focus has gone. */
export const focusComposer = (): void =>
  void requestAnimationFrame(
    () => document.activeElement?.matches('form, form *') || document.getElementById(BOX_ID)?.focus(),
  );

export function Composer({ settings }: { settings: Settings }): ReactNode {
  const { draft, conversation } = useSession();
  const transcript = useTranscript();
  const busy = isBusy(transcript);
  const hasBegun = transcript.entries.length > 0;
  const canSend = !busy && draft.trim() !== '' && !lacksKey(settings);

  return (
    <form
      className="ask-composer"
      aria-label="Ask"
      onSubmit={(event) => {
        event.preventDefault();
        if (canSend) send();
      }}
    >
      <div className="ask-column row">
        <textarea
          id={BOX_ID}
          className="spacer"
          rows={1}
          aria-label="Message"
          aria-describedby={`${BOX_ID}-about`}
          placeholder={hasBegun ? 'Reply, or give another goal' : 'What should it do on this page?'}
          value={draft}
          onChange={({ target }) => useSession.setState({ draft: target.value })}
          onKeyDown={submitOnEnter}
        />
        {busy ? (
          <Button key="stop" icon={Square} once onClick={() => conversation.stop()}>
            Stop
          </Button>
        ) : (
          <Button key="send" type="submit" variant="primary" icon={SendHorizontal} once disabled={!canSend}>
            Send
          </Button>
        )}
      </div>
      <p id={`${BOX_ID}-about`} className="ask-column muted">
        {lacksKey(settings) ? (
          <>
            The key was not kept.{' '}
            <button type="button" className="link" onClick={chooseModel}>
              Enter it again
            </button>
          </>
        ) : (
          <>
            Your messages, the page’s tools and what they read go to <b>{hostOf(settings)}</b>
            {isUnencrypted(settings.address) && ', unencrypted'}.
          </>
        )}
        {transcript.allowedOn.length > 0 && (
          <>
            {' '}
            Changes are allowed.{' '}
            <button
              type="button"
              className="link"
              onClick={() => conversation.transcript.set({ allowedOn: [] })}
            >
              Ask me again
            </button>
          </>
        )}
      </p>
    </form>
  );
}
