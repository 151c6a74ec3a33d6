import { compilePattern } from './automaton';
import { firstMatch } from './match';

/** Gives the first group of the first match, or all of it if the pattern has no group. */
export type Matcher = (text: string) => string | undefined;

export function matcherOf(pattern: string, flags?: string): Matcher {
  const automaton = compilePattern(pattern, flags);
  return (text) => firstMatch(automaton, text);
}
