/** Takes the place of `ir/pattern/matcher.ts` in the runtime's build. A site's patterns are its own code. */
import type { Matcher } from '../ir/pattern/matcher';

export function matcherOf(pattern: string, flags?: string): Matcher {
  const expression = new RegExp(pattern, flags);
  return (text) => {
    const match = expression.exec(text);
    return match ? (match[match.length > 1 ? 1 : 0] ?? '') : undefined;
  };
}
