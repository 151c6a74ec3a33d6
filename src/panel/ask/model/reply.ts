/** One request to the model. A reply counts only once it has come whole, so half of one never runs a tool. */
import type {
  LanguageModelV3FinishReason,
  LanguageModelV3FunctionTool,
  LanguageModelV3Prompt,
  LanguageModelV3ReasoningPart,
  LanguageModelV3StreamPart,
  LanguageModelV3TextPart,
  LanguageModelV3ToolCallPart,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import { parseArguments } from '../../form/fields';
import { brokenStream, explainRefusal } from './problems';
import { connect, PROVIDERS, type ModelChoice } from './providers';

type Prose = LanguageModelV3TextPart | LanguageModelV3ReasoningPart;

export interface AskedCall {
  id: string;
  name: string;
  input: ReturnType<typeof parseArguments>;
}

export interface Reply {
  /** As it must be sent back, with the provider's signatures. */
  content: (Prose | LanguageModelV3ToolCallPart)[];
  calls: AskedCall[];
}

interface Request {
  prompt: LanguageModelV3Prompt;
  tools: LanguageModelV3FunctionTool[];
  signal: AbortSignal;
  onText(more: string): void;
  onUsage(inputTokens: number, outputTokens: number): void;
}

function merged(old: SharedV3ProviderOptions = {}, news: SharedV3ProviderOptions): SharedV3ProviderOptions {
  const providers = Object.entries(news).map(([name, fields]) => [name, { ...old[name], ...fields }]);
  return { ...old, ...Object.fromEntries(providers) };
}

async function read(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  { onText, onUsage }: Request,
): Promise<Reply & { finish?: LanguageModelV3FinishReason }> {
  const content: Reply['content'] = [];
  const calls: AskedCall[] = [];
  const open = new Map<string, Prose>();
  let finish: LanguageModelV3FinishReason | undefined;

  for await (const part of stream) {
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const type = part.type.startsWith('text') ? 'text' : 'reasoning';
        const key = `${type} ${part.id}`;
        const prose: Prose = open.get(key) ?? { type, text: '' };
        if (!open.has(key)) content.push(prose);
        if (part.type.endsWith('end')) open.delete(key);
        else open.set(key, prose);
        if ('delta' in part) prose.text += part.delta;
        if (part.providerMetadata)
          prose.providerOptions = merged(prose.providerOptions, part.providerMetadata);
        if (part.type === 'text-delta') onText(part.delta);
        break;
      }
      case 'tool-call': {
        const { toolCallId, toolName, providerMetadata: providerOptions } = part;
        const input = parseArguments(part.input);
        calls.push({ id: toolCallId, name: toolName, input });
        const args = 'args' in input ? input.args : {};
        content.push({ type: 'tool-call', toolCallId, toolName, input: args, providerOptions });
        break;
      }
      case 'finish':
        finish = part.finishReason;
        onUsage(part.usage.inputTokens.total ?? 0, part.usage.outputTokens.total ?? 0);
        break;
      case 'error':
        throw part.error;
    }
  }
  // Providers refuse an empty text in what is sent back.
  return { content: content.filter((part) => part.type !== 'text' || part.text.trim()), calls, finish };
}

/** Throws an error whose message is for the person. */
export async function requestReply(choice: ModelChoice, request: Request): Promise<Reply> {
  const { prompt, tools, signal: abortSignal } = request;
  const model = await connect(choice);
  const providerOptions = PROVIDERS[choice.provider].options;
  const { stream } = await Promise.resolve(
    model.doStream({ prompt, tools, abortSignal, providerOptions }),
  ).catch((error: unknown) => Promise.reject(explainRefusal(error, choice)));
  const { finish, ...reply } = await read(stream, request).catch((error: unknown) =>
    Promise.reject(brokenStream(choice, error)),
  );

  if (finish?.unified === 'length')
    throw new Error('The model ran out of tokens before its reply was whole.');
  if (finish?.unified === 'content-filter') throw new Error('The provider’s filter withheld the reply.');
  if (!finish || finish.unified === 'error' || (finish.unified === 'other' && !finish.raw))
    throw brokenStream(choice, finish?.raw);
  if (reply.content.every(({ type }) => type === 'reasoning'))
    throw new Error('The model’s reply was empty.');
  return reply;
}
