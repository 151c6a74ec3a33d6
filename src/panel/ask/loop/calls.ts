/** Carries out the model's calls: asks the person where it must, runs each at most once, and words the result. */
import { isFile } from '../../../ir/file';
import { redactEnvelope, secretValues } from '../../../ir/redact';
import { holdsMask, MASK, maskerOf, maskSecrets } from '../../../ir/secrets';
import type { Envelope, Row } from '../../../ir/types';
import { holdsRoundedNumber, type Arguments } from '../../form/fields';
import { toolKey } from '../../state/tool-ref';
import type { AskedCall } from '../model/reply';
import { Offers, type ModelTool } from './offer';
import type { Page, PageTool, Sight } from './page';
import { notRunText, resultText } from './result-text';
import { withSlots, type SecretSlot } from './secret-params';
import type { Answer, CallEntry, Question, Transcript } from './transcript';

export interface Surroundings {
  page: Page;
  /** Every secret that the person has typed. It outlasts a conversation, since the page may still show one. */
  secrets: Set<string>;
  givesGuidance(): boolean;
}

/** The message is for the model and the person alike. */
class NotRun extends Error {}

const STOPPED = 'The person stopped the conversation.';

const textsOf = (values: Arguments): string[] =>
  Object.values(values)
    .flat()
    .flatMap((value) => (isFile(value) ? secretValues(value, ['text', 'base64']) : String(value)));

const withMaskedKeys = (rows: Row[], mask: (text: string) => string): Row[] =>
  rows.map((row) => Object.fromEntries(Object.entries(row).map(([key, value]) => [mask(key), value])));

export class Calls {
  readonly #offers = new Offers();
  /** The calls that failed after they had begun to act. */
  readonly #halfDone = new Set<string>();
  #suggested: { tools: string[]; isWithheld: boolean } = { tools: [], isWithheld: false };

  constructor(
    private readonly transcript: Transcript,
    private readonly around: Surroundings,
  ) {}

  mask(text: string): string {
    return maskerOf([...this.around.secrets])(text);
  }

  offerAt({ tools }: Sight): ModelTool[] {
    return this.#offers.of(tools, maskerOf([...this.around.secrets]));
  }

  /** Runs one reply's calls in order, and gives the text that answers each. `origin` is where the model saw its tools. */
  async answer(calls: AskedCall[], origin: string | undefined, signal: AbortSignal): Promise<string[]> {
    const { tools, isWithheld } = this.#suggested;
    const done: CallEntry[] = [];
    for (const call of calls) {
      const entry: CallEntry = {
        kind: 'call',
        id: crypto.randomUUID(),
        name: call.name,
        args: 'args' in call.input ? call.input.args : {},
        state: 'waiting',
        advice: tools.length ? { tools, isWithheld, isTaken: tools.includes(call.name) } : undefined,
      };
      const hasFailed = done.some(({ envelope }) => !envelope?.ok);
      this.transcript.add('calls');
      await this.#run(call, entry, { origin, hasFailed, signal }).catch((error: Error) => {
        const reason =
          error instanceof NotRun ? error.message : `The page cannot be reached: ${error.message}`;
        this.#update(entry, { state: 'not-run', reason, sent: { text: notRunText(this.mask(reason)) } });
      });
      done.push(entry);
    }
    // A failure gives no guidance, so the suggestion that led to it still stands.
    const succeeded = done.filter(({ envelope }) => envelope?.ok);
    if (succeeded.length) {
      const next = succeeded.flatMap(({ envelope }) => envelope!.guidance ?? []).map(({ tool }) => tool);
      this.#suggested = { tools: [...new Set(next)], isWithheld: succeeded.at(-1)!.withholdsGuidance! };
    }
    return done.map(({ sent }) => sent!.text);
  }

  #update(entry: CallEntry, change: Partial<CallEntry>): void {
    this.transcript.put({ ...Object.assign(entry, change) });
  }

  async #run(
    { name, input }: AskedCall,
    entry: CallEntry,
    { origin, hasFailed, signal }: { origin?: string; hasFailed: boolean; signal: AbortSignal },
  ): Promise<void> {
    const sight = await this.around.page.look();
    if (signal.aborted) throw new NotRun(STOPPED);
    if (sight.origin !== origin) throw new NotRun('The tab has gone to another site.');
    const offer = this.offerAt(sight);
    const found = offer.find(({ definition }) => definition.name === name);
    if (!found) {
      const names = offer.map(({ definition }) => definition.name).join(', ') || 'none';
      throw new NotRun(`There is no tool “${name}” on this page. Offered now: ${names}.`);
    }
    if ('problem' in input) throw new NotRun(input.problem);
    const { tool } = found;
    const { args, slots } = found.accept(input.args);
    entry.args = args;
    if (holdsMask(args)) throw new NotRun('An argument holds a masked secret, which is not the real value.');
    if (holdsRoundedNumber(args)) throw new NotRun('A number has too many digits to be sent exactly.');
    if (hasFailed && tool.effect !== 'read')
      throw new NotRun('An earlier call of this turn did not succeed, and this one may depend on it.');

    const signature = JSON.stringify([toolKey(tool), Object.entries(args).sort()]);
    const secrets = await this.#consent(entry, { tool, sight, slots, signal }, this.#halfDone.has(signature));
    for (const text of textsOf(secrets)) this.around.secrets.add(text);
    const masks = Object.fromEntries(Object.keys(secrets).map((slot) => [slot, MASK]));
    this.#update(entry, { state: 'running', args: withSlots(args, slots, masks) });

    const envelope = await this.transcript.timed('toolMs', () =>
      this.around.page.call({
        runId: entry.id,
        tool,
        args: withSlots(args, slots, secrets),
        secrets: slots.map(({ path }) => String(path.at(-1))),
        signal,
      }),
    );
    if (!envelope.ok && envelope.acted && tool.effect !== 'read') this.#halfDone.add(signature);
    const masked = this.#forModel(envelope, tool);
    const withholdsGuidance = !this.around.givesGuidance();
    const sent = resultText(withholdsGuidance ? { ...masked, guidance: undefined } : masked);
    this.#update(entry, { state: 'ended', envelope: masked, sent, withholdsGuidance });
  }

  /** Resolves to the secrets that the person gave, once the call may run. */
  async #consent(
    entry: CallEntry,
    call: { tool: PageTool; sight: Sight; slots: SecretSlot[]; signal: AbortSignal },
    isRepeat: boolean,
  ): Promise<Arguments> {
    const { tool, sight, slots, signal } = call;
    const origin = sight.origin!;
    const offersRest = tool.effect === 'write' && !this.transcript.state.allowedOn.includes(origin);
    if (!offersRest && !isRepeat && !slots.length && tool.effect !== 'destructive') return {};

    this.#update(entry, {});
    const answer = await this.#ask({ callId: entry.id, tool, origin, slots, offersRest, isRepeat }, signal);
    if (signal.aborted) throw new NotRun(STOPPED);
    if (answer.allows === 'nothing')
      throw new NotRun('The person declined this call. Do not make it again unless they ask.');
    if (answer.allows === 'rest')
      this.transcript.set({ allowedOn: [...this.transcript.state.allowedOn, origin] });

    // The answer was about this tool on this page.
    const now = await this.around.page.look();
    const isSame = (other: PageTool): boolean =>
      toolKey(other) === toolKey(tool) && other.effect === tool.effect;
    if (signal.aborted) throw new NotRun(STOPPED);
    if (now.url !== sight.url || !now.tools.some(isSame))
      throw new NotRun('The page changed before the person answered.');
    return answer.secrets;
  }

  #ask(question: Omit<Question, 'answer'>, signal: AbortSignal): Promise<Answer> {
    return new Promise((resolve) => {
      const withdraw = (): void => answer({ allows: 'nothing' });
      const answer = (given: Answer): void => {
        signal.removeEventListener('abort', withdraw);
        this.transcript.set({ question: undefined });
        resolve(given);
      };
      signal.addEventListener('abort', withdraw);
      this.transcript.set({ question: { ...question, answer } });
    });
  }

  /** With every secret masked, and guidance in the names that the model knows. */
  #forModel(envelope: Envelope, { layerId, frame }: PageTool): Envelope {
    const secrets = [...this.around.secrets];
    const { guidance, ...outcome } = redactEnvelope(envelope, secrets);
    // The redactor trusts guidance and the names of fields, which a layer's author wrote. A page's may be anything.
    const isPages = layerId === undefined;
    if (isPages) outcome.items &&= withMaskedKeys(outcome.items, maskerOf(secrets));
    if (!guidance?.length) return outcome;
    const suggestions = isPages ? maskSecrets(guidance, secrets) : guidance;
    const names = this.#offers.namesOf(suggestions.map(({ tool }) => ({ name: tool, layerId, frame })));
    return { ...outcome, guidance: suggestions.map((one, at) => ({ ...one, tool: names[at]! })) };
  }
}
