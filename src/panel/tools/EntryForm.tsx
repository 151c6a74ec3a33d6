import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { draftKeyOf } from '../form/drafts';
import { markedSecrets, secrecyOf, type Secrecy } from '../form/secrets';
import { ToolForm, type ToolFormProps } from '../form/ToolForm';
import { provenSecrets, useIsHeld, useRuns } from '../state/runs';
import { useTab } from '../state/tab';
import type { ToolEntry } from './entries';

/** The params that are marked secret, and those that a run has shown to be. */
export function useSecrets({ name, tool, schema }: ToolEntry): Secrecy {
  const seen = useRuns(useShallow(({ runs }) => provenSecrets(runs, name)));
  const ofForm = useTab(({ status }) => status?.offered.find((one) => one.name === name)?.secrets);
  return secrecyOf(tool, [...markedSecrets(schema), ...seen, ...(ofForm ?? [])]);
}

type Props = { entry: ToolEntry } & Omit<ToolFormProps, 'draftKey' | 'schema' | 'secrets' | 'busy'>;

/** A listed tool's form, with the one draft that it has in every view. */
export function EntryForm({ entry, ...rest }: Props): ReactNode {
  const origin = useTab(({ status }) => status?.origin);
  const draftKey = draftKeyOf(entry, origin);
  const busy = useIsHeld(entry);
  return (
    <ToolForm draftKey={draftKey} schema={entry.schema} secrets={useSecrets(entry)} busy={busy} {...rest} />
  );
}
