import { Play } from 'lucide-react';
import { holdsMask } from '../../ir/secrets';
import {
  lazy,
  useEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent as ReactKeyboardEvent,
  type ReactNode,
} from 'react';
import { Banner } from '../ui/Banner';
import { Boundary } from '../ui/Boundary';
import { Button } from '../ui/Button';
import { Segmented } from '../ui/Segmented';
import { saveDraft, toJson, useDraft, type Draft } from './drafts';
import { flatFields, holdsRoundedNumber, parseArguments, type Arguments } from './fields';
import { FlatFields } from './FlatFields';
import type { Secrecy } from './secrets';
import './ToolForm.css';

const SchemaFields = lazy(() => import('./SchemaFields'));

const MODES = [
  { value: false, label: 'Form' },
  { value: true, label: 'JSON' },
];

/** Both give undefined, and say why in the form, when there are no arguments to give. */
interface FormReader {
  /** The arguments as they stand. */
  read(): Arguments | undefined;
  /** The arguments, if they are fit to send. */
  check(): Arguments | undefined;
}

export interface ToolFormProps {
  draftKey: string;
  schema: object | undefined;
  secrets: Secrecy;
  disabled?: boolean;
  /** As `disabled`, but Run keeps the focus. */
  busy?: boolean;
  submitLabel?: string;
  onRun(args: Arguments): void;
  /** Shown beside the Run button. */
  children?: ReactNode | ((form: FormReader) => ReactNode);
}

const noForm = (problem: string): ReactNode => (
  <Banner tone="warning">No form can be made from this schema ({problem}). Use JSON.</Banner>
);

/** What would make the call differ from what was typed. */
function whyNotSent(args: Arguments): string | undefined {
  for (const [name, value] of Object.entries(args)) {
    if (holdsMask(value)) return `“${name}” holds a masked secret. Type the real value.`;
    if (holdsRoundedNumber(value)) return `“${name}” has too many digits to be sent exactly as a number.`;
  }
}

/** A key that is held down would run the tool over and over. A new line, in JSON or with Shift, may repeat. */
function ignoreHeldEnter(event: ReactKeyboardEvent): void {
  const isNewLine = event.shiftKey || (event.target as Element).matches('.json-arguments');
  if (event.key !== 'Enter' || !event.repeat || isNewLine) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Moves the focus to the first field within an element, or to Run if there is none. */
export function focusForm(within: Element | null): void {
  within
    ?.querySelector<HTMLElement>('.field :is(input, select, textarea), .json-arguments, [type=submit]')
    ?.focus();
}

export function ToolForm(props: ToolFormProps): ReactNode {
  return <DraftForm key={props.draftKey} {...props} />;
}

function DraftForm({
  draftKey,
  schema,
  secrets,
  disabled,
  busy,
  submitLabel = 'Run',
  onRun,
  children,
}: ToolFormProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const findMistake = useRef<() => string | undefined>(null);
  const draft = useDraft(draftKey, secrets);
  const [problem, setProblem] = useState<string>();
  const fields = useMemo(() => flatFields(schema), [schema]);

  useEffect(() => {
    function runOnShortcut(event: KeyboardEvent): void {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
      if (!form.current!.checkVisibility() || document.querySelector(':modal')) return;
      event.preventDefault();
      if (!event.repeat) form.current!.requestSubmit();
    }
    addEventListener('keydown', runOnShortcut);
    return () => removeEventListener('keydown', runOnShortcut);
  }, []);

  function change(next: Draft): void {
    setProblem(undefined);
    saveDraft(draftKey, next, secrets);
  }

  function read(): Arguments | undefined {
    const parsed = draft.json === undefined ? draft : parseArguments(draft.json);
    if ('args' in parsed) return parsed.args;
    setProblem(parsed.problem);
  }

  function check(): Arguments | undefined {
    const args = form.current!.reportValidity() ? read() : undefined;
    if (!args) return undefined;
    const mistake = whyNotSent(args) ?? findMistake.current?.();
    setProblem(mistake);
    return mistake ? undefined : args;
  }

  function switchMode(toJsonMode: boolean): void {
    const args = read();
    if (args) change({ args, json: toJsonMode ? toJson(args) : undefined });
  }

  const fieldsProps = { args: draft.args, secrets, onChange: (args: Arguments) => change({ args }) };
  return (
    <form
      ref={form}
      className="tool-form stack"
      aria-label="Arguments"
      onKeyDownCapture={ignoreHeldEnter}
      onSubmit={(event) => {
        event.preventDefault();
        const args = disabled || busy ? undefined : check();
        if (args) onRun(args);
      }}
    >
      <div className="row">
        <h3 className="spacer">{fields?.length === 0 ? 'No parameters' : 'Parameters'}</h3>
        <Segmented label="Edit as" value={draft.json !== undefined} options={MODES} onChange={switchMode} />
      </div>
      {draft.json !== undefined ? (
        <textarea
          className="mono json-arguments"
          aria-label="Arguments as JSON"
          spellCheck={false}
          value={draft.json}
          onChange={({ target }) => change({ args: draft.args, json: target.value })}
        />
      ) : fields ? (
        <FlatFields fields={fields} {...fieldsProps} />
      ) : (
        <Boundary fallback={noForm}>
          <SchemaFields ref={findMistake} schema={schema!} {...fieldsProps} />
        </Boundary>
      )}
      {problem && <Banner tone="error">{problem}</Banner>}
      <div className="form-actions row wrap">
        <Button
          type="submit"
          variant="primary"
          icon={Play}
          once
          disabled={disabled}
          aria-disabled={busy}
          title="Ctrl+Enter or ⌘+Enter"
        >
          {submitLabel}
        </Button>
        {typeof children === 'function' ? children({ read, check }) : children}
      </div>
    </form>
  );
}
