/**
 * The redactor. Whatever tells of a run passes through here as it leaves. Every field is masked unless it is
 * named here as an exception, so a new one is safe from the start.
 */
import { clipExcerpts } from './excerpt';
import type { RunRecord, StepTrace } from './run';
import { mapTexts, MASK, maskerOf, maskSecrets, maskUrlSecrets } from './secrets';
import type { Args, Envelope } from './types';

export const secretValues = (args: unknown, names: string[]): string[] =>
  names.flatMap((name) => [(args as Args | undefined)?.[name] ?? ''].flat().map(String));

/** The `kept` fields stay as they are. */
export function redact<Data>(data: Data, secrets: string[], kept?: (keyof Data)[]): Data {
  const mask = maskerOf(secrets);
  return mapTexts(data, (text) => maskUrlSecrets(clipExcerpts(mask(text))), kept);
}

/** The caller gets what it asked for whole. Guidance is the layer's own text, and names tools to call. */
export const redactForCaller = (envelope: Envelope, secrets: string[]): Envelope =>
  redact(envelope, secrets, ['value', 'items', 'data', 'guidance']);

/** A typed field may give a card's number or a PIN back as a number. */
function maskResult(envelope: Envelope, secrets: string[]): Envelope {
  const mask = maskerOf(secrets);
  return JSON.parse(JSON.stringify(mapTexts(envelope, mask, ['guidance'])), (_, value: unknown) =>
    typeof value === 'number' && mask(String(value)).includes(MASK) ? MASK : value,
  ) as Envelope;
}

/** For anyone who may not see the secrets in the result either. */
export const redactEnvelope = (envelope: Envelope, secrets: string[]): Envelope =>
  redactForCaller(secrets.length ? maskResult(envelope, secrets) : envelope, secrets);

export const redactTrace = (trace: StepTrace[], secrets: string[]): StepTrace[] =>
  trace.map((line) => redact(line, secrets, ['op', 'outcome']));

/** A record, masked already or not, with the named arguments made secret. */
export function redactRecord(
  record: RunRecord,
  names: string[],
  secrets = secretValues(record.args, names),
): RunRecord {
  const { args, trace, envelope, ...rest } = record;
  const given = [...new Set([...record.secrets, ...names])].filter((name) => args[name] != null);
  return {
    ...redact(rest, secrets, ['id', 'tool', 'layerId', 'caller', 'via', 'status']),
    secrets: given,
    args: { ...maskSecrets(args, secrets), ...Object.fromEntries(given.map((name) => [name, MASK])) },
    trace: redactTrace(trace, secrets),
    envelope: envelope && redactEnvelope(envelope, secrets),
  };
}
