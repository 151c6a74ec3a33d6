import { maskSecrets, tellingSecrets } from '../../ir/secrets';

const PAGE_TEXT = new Set(['value', 'options', 'chosen']);

/** A password such as `test` may well be a part of the host's name, which gives nothing away. */
function maskPath(url: string, secrets: string[]): string {
  const { origin } = new URL(url);
  return origin + maskSecrets(url.slice(origin.length), secrets);
}

/**
 * Masks secrets in the parts of a message that no lens has read: addresses, and what other fields hold.
 * Selectors stay as they are: they come from markup, and `#password` must not give a password away.
 */
export function withoutSecrets<Message>(message: Message, secrets: string[]): Message {
  const long = tellingSecrets(secrets);
  if (!long.length) return message;
  const mask = (key: string, value: unknown): unknown =>
    key === 'url' ? maskPath(value as string, long) : PAGE_TEXT.has(key) ? maskSecrets(value, long) : value;
  return JSON.parse(JSON.stringify(message, mask)) as Message;
}
