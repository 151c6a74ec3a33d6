import { maskSecrets } from '../../ir/secrets';

/** Shorter than this, a secret is in most texts by chance. */
const MIN_SECRET_LENGTH = 4;
const PAGE_TEXT = new Set(['value', 'options', 'url', 'quote']);

/**
 * Masks secrets in the parts of a message that quote the page, in case it shows them back.
 * Selectors stay as they are: they come from markup, and `#password` must not give a password away.
 */
export function withoutSecrets<Message>(message: Message, secrets: string[]): Message {
  const long = secrets.filter(({ length }) => length >= MIN_SECRET_LENGTH);
  if (!long.length) return message;
  const mask = (key: string, value: unknown): unknown =>
    PAGE_TEXT.has(key) ? maskSecrets(value, long) : value;
  return JSON.parse(JSON.stringify(message, mask)) as Message;
}
