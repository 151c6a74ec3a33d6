/** What a person is told when a request to the model fails. */
import { APICallError } from '@ai-sdk/provider';
import { excerpt } from '../../../ir/excerpt';
import { redact } from '../../../ir/redact';
import { hostOf, type ModelChoice } from './providers';

/** The provider's own words, which may quote the key. */
function quote(error: unknown, { key }: ModelChoice): string {
  const { message = error } = Object(error) as { message?: unknown };
  return typeof message === 'string' && message ? `\n${redact(excerpt(message), [key])}` : '';
}

function causeOf({ statusCode, responseHeaders, responseBody }: APICallError, choice: ModelChoice): string {
  const host = hostOf(choice);
  // Gemini answers a wrong key with 400.
  if (statusCode === 401 || responseBody?.includes('API_KEY_INVALID'))
    return choice.key ? `${host} refused the key.` : `${host} needs a key.`;
  if (statusCode === 403 && choice.provider === 'compatible' && !choice.key)
    return `${host} refused the request. It may need a key. Ollama needs OLLAMA_ORIGINS=chrome-extension://* to answer an extension.`;
  if (statusCode === 403) return `${host} does not let this key use ${choice.model}.`;
  if (statusCode === 404) return `${host} does not know the model ${choice.model}, or the address is wrong.`;
  if (statusCode === 429) {
    const seconds = Math.ceil(Number(responseHeaders?.['retry-after']));
    return `${host} says that a rate limit or a quota has been reached.${seconds ? ` Wait ${seconds} s.` : ''}`;
  }
  return `${host} ${statusCode! >= 500 ? 'failed' : 'refused the request'} (${statusCode}).`;
}

/** For a request that got no stream. */
export function explainRefusal(error: unknown, choice: ModelChoice): Error {
  const isCallError = APICallError.isInstance(error);
  if (isCallError && error.statusCode) return new Error(causeOf(error, choice) + quote(error, choice));
  if (isCallError || error instanceof TypeError)
    return new Error(
      `${hostOf(choice)} cannot be reached. Check the address, and that its server is running. A redirect is not followed.`,
    );
  return new Error(`The request could not be made.${quote(error, choice)}`);
}

export const brokenStream = (choice: ModelChoice, error?: unknown): Error =>
  new Error(
    `The reply from ${hostOf(choice)} broke off, so none of its calls was run.${quote(error, choice)}`,
  );
