/** The tokens that a server writes into its pages. Nobody types them, yet a snapshot must not hold them. */
import { isSecretName, MASK } from '../../ir/secrets';

const FORGERY_TOKEN = /[cx]srf|nonce|authenticity|anti.?forgery|sesskey|session.?(id|key)|authorization/i;
/** A shorter value, such as a flag, is in other text by chance. */
const MIN_TOKEN_LENGTH = 12;
/** A key and its value, in a query, in JSON, in a script or in a header. */
const PAIR = /(?<![\w-])([\w-]+)(\\?["']?\s*[:=]\s*\\?["']?)((?:Bearer |Basic )?[\w+/=%.~|-]{6,})/g;

export const isTokenName = (name: string): boolean => FORGERY_TOKEN.test(name) || isSecretName(name);

/** Masks the tokens in an attribute such as `hx-headers='{"X-CSRFToken": "…"}'`. */
export function maskNamedTokens(text: string): string {
  return text.replace(PAIR, (pair, name: string, between: string) =>
    isTokenName(name) ? name + between + MASK : pair,
  );
}

function cookies(): string[][] {
  try {
    return document.cookie.split('; ').map((cookie) => cookie.split(/=(.*)/));
  } catch {
    // A sandboxed page has none.
    return [];
  }
}

/** The tokens that the page names as such. It may repeat them under any other name. */
export function namedTokens(roots: ParentNode[]): string[] {
  const holders = roots.flatMap((root) => [...root.querySelectorAll('meta[name],input[type=hidden][name]')]);
  const pairs = holders.map((one) => [
    one.getAttribute('name')!,
    one.getAttribute('content') ?? (one as HTMLInputElement).value,
  ]);
  // `csrf-param` and `_csrf_header` hold the token's name.
  return [...pairs, ...cookies()].flatMap(([name = '', value = '']) =>
    isTokenName(name) && !/param|header/i.test(name) && value.length >= MIN_TOKEN_LENGTH ? value : [],
  );
}
