/** The kinds of model that a person can bring. Each one's library is fetched when it is first used. */
import type { LanguageModelV3, SharedV3ProviderOptions } from '@ai-sdk/provider';
import { config } from 'zod';

export interface ModelChoice {
  provider: ProviderName;
  address: string;
  model: string;
  key: string;
}

interface Access {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

interface Provider {
  label: string;
  /** Offered in the form once the person has chosen this provider. */
  address?: string;
  exampleModel: string;
  options?: SharedV3ProviderOptions;
  /** Its signed thinking is refused beside any other tools than those it was made with. */
  bindsThinkingToTools?: boolean;
  connect(access: Access, model: string): Promise<LanguageModelV3>;
}

export type ProviderName = 'gemini' | 'anthropic' | 'openai' | 'compatible';

export const PROVIDERS: Record<ProviderName, Provider> = {
  gemini: {
    label: 'Gemini',
    address: 'https://generativelanguage.googleapis.com/v1beta',
    exampleModel: 'gemini-flash-latest',
    connect: async (access, model) =>
      (await import('@ai-sdk/google')).createGoogleGenerativeAI(access).languageModel(model),
  },
  anthropic: {
    label: 'Anthropic',
    address: 'https://api.anthropic.com/v1',
    exampleModel: 'claude-haiku-4-5',
    bindsThinkingToTools: true,
    connect: async (access, model) =>
      (await import('@ai-sdk/anthropic'))
        .createAnthropic({ ...access, headers: { 'anthropic-dangerous-direct-browser-access': 'true' } })
        .languageModel(model),
  },
  openai: {
    label: 'OpenAI',
    address: 'https://api.openai.com/v1',
    exampleModel: 'gpt-5-mini',
    // Or the conversation, with the page's content, is kept in the person's account.
    options: { openai: { store: false } },
    connect: async (access, model) => (await import('@ai-sdk/openai')).createOpenAI(access).responses(model),
  },
  compatible: {
    label: 'OpenAI-compatible',
    exampleModel: 'qwen3:8b',
    connect: async (access, model) =>
      (await import('@ai-sdk/openai-compatible'))
        // The library sends Gemini's thought signatures back only under this name. Others have none.
        .createOpenAICompatible({ ...access, name: 'google', includeUsage: true })
        .chatModel(model),
  },
};

/** No cookie goes along, and a redirect cannot take the key or the page's content to another address. */
const fetchDirectly: typeof fetch = (url, request) =>
  fetch(url, { ...request, credentials: 'omit', redirect: 'error', referrerPolicy: 'no-referrer' });

export function connect({ provider, address, model, key }: ModelChoice): Promise<LanguageModelV3> {
  // The libraries' schemas would try to compile code, which the extension's CSP forbids.
  config({ jitless: true });
  return PROVIDERS[provider].connect({ baseURL: address, apiKey: key, fetch: fetchDirectly }, model);
}

export const hostOf = ({ address }: Pick<ModelChoice, 'address'>): string => new URL(address).host;

/** Whether a conversation with the one can go on with the other. Only the key may differ. */
export const isSameModel = (one: ModelChoice, other: ModelChoice): boolean =>
  one.provider === other.provider && one.address === other.address && one.model === other.model;
