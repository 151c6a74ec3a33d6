import { useId, useState, type ComponentProps, type FormEvent, type ReactNode } from 'react';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { Dialog, FormFooter } from '../ui/Dialog';
import { focusComposer } from './Composer';
import { hostOf, PROVIDERS, type ProviderName } from './model/providers';
import {
  baseOf,
  DEFAULT_TURNS,
  isUnencrypted,
  MOST_TURNS,
  whyNotAddress,
  whyNotKey,
  type Settings,
} from './model/settings';
import { endsConversation, forgetModel, saveSettings, useSession } from './session';

type Draft = Omit<Settings, 'provider'> & { provider?: ProviderName };

const BLANK: Draft = { address: '', model: '', key: '', keepsKey: false, maxTurns: DEFAULT_TURNS };

const close = (): void => useSession.setState({ isChoosingModel: false });

function Setting({ label, ...input }: { label: string } & ComponentProps<'input'>): ReactNode {
  const id = useId();
  return (
    <>
      <label htmlFor={id}>{label}</label>
      <input id={id} autoComplete="off" spellCheck={false} {...input} />
    </>
  );
}

export function ModelDialog(): ReactNode {
  const saved = useSession(({ settings }) => settings);
  const [draft, setDraft] = useState<Draft>(saved ?? BLANK);
  const [problem, setProblem] = useState<string>();
  const providerId = useId();
  const { provider } = draft;
  const address = baseOf(draft.address);
  const next = provider && { ...draft, provider, address, model: draft.model.trim(), key: draft.key.trim() };

  function change(part: Partial<Draft>): void {
    setProblem(undefined);
    setDraft({ ...draft, ...part });
  }

  /** A saved key does not follow the address to another server. */
  function changeAddress(address: string): void {
    const isElsewhere = saved && URL.parse(address)?.origin !== URL.parse(saved.address)?.origin;
    change({ address, ...(isElsewhere && draft.key === saved.key && { key: '' }) });
  }

  function changeProvider(provider: ProviderName): void {
    const fresh = { provider, address: PROVIDERS[provider].address ?? '', model: '', key: '' };
    change(provider === saved?.provider ? saved : fresh);
  }

  function save(event: FormEvent): void {
    event.preventDefault();
    const mistake = whyNotAddress(address) ?? whyNotKey(next!.key);
    if (mistake) return setProblem(mistake);
    saveSettings(next!);
    focusComposer();
  }

  return (
    <Dialog title="Model" onClose={close}>
      <form className="stack" onSubmit={save}>
        <div className="ask-settings">
          <label htmlFor={providerId}>Provider</label>
          <select
            id={providerId}
            required
            value={provider ?? ''}
            onChange={({ target }) => changeProvider(target.value as ProviderName)}
          >
            <option value="" disabled>
              choose…
            </option>
            {Object.entries(PROVIDERS).map(([name, { label }]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
          {provider && (
            <>
              <Setting
                label="Address"
                required
                placeholder="e.g. http://localhost:11434/v1"
                value={draft.address}
                onChange={({ target }) => changeAddress(target.value)}
              />
              <Setting
                label="Model name"
                required
                pattern=".*\S.*"
                placeholder={`e.g. ${PROVIDERS[provider].exampleModel}`}
                value={draft.model}
                onChange={({ target }) => change({ model: target.value })}
              />
              <Setting
                label="Key"
                type="password"
                required={provider !== 'compatible'}
                placeholder={provider === 'compatible' ? 'if it needs one' : undefined}
                value={draft.key}
                onChange={({ target }) => change({ key: target.value })}
              />
              <label className="row">
                <input
                  type="checkbox"
                  checked={draft.keepsKey}
                  onChange={({ target }) => change({ keepsKey: target.checked })}
                />
                Keep the key on disk, unencrypted
              </label>
              <Setting
                label="Turn limit"
                type="number"
                required
                min={1}
                max={MOST_TURNS}
                value={draft.maxTurns || ''}
                onChange={({ target }) => change({ maxTurns: Number(target.value) })}
              />
            </>
          )}
        </div>
        {!whyNotAddress(address) && (
          <Banner tone={isUnencrypted(address) ? 'warning' : 'info'}>
            When you press Send, your messages, the page’s tools and what they read go to{' '}
            <b>{hostOf({ address })}</b>
            {isUnencrypted(address) && ', unencrypted, and so does the key'}.
            {next && endsConversation(next) && ' Another model starts a new conversation.'}
          </Banner>
        )}
        {problem && <Banner tone="error">{problem}</Banner>}
        <FormFooter submit="Save" onCancel={close}>
          {saved && (
            <Button variant="quiet" className="ask-forget" onClick={forgetModel}>
              Forget it
            </Button>
          )}
        </FormFooter>
      </form>
    </Dialog>
  );
}
