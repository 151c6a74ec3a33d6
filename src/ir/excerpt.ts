/** A character that Unicode keeps for a program's own markup. */
const EDGE = '\ufff9';

/**
 * Page text that a message quotes. It stays whole until the message has been masked: cut any sooner, a long
 * secret would no longer be recognised.
 */
export const excerpt = (text: string): string => EDGE + text + EDGE;

/** Cuts each excerpt to 200 characters. */
export const clipExcerpts = (message: string): string =>
  message
    .split(EDGE)
    .map((text, at) => (at % 2 ? text.replace(/^(.{200}).+/s, '$1…') : text))
    .join('');
