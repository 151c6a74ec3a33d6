/** Turns a pattern into a graph of states, by Thompson's construction. */
import { parsePattern, refuse, type Term } from './parse';

/** Each character of a text costs at most this many states, so it bounds the time of a match. */
const MAX_SIZE = 10_000;

export interface Look {
  /** A look-ahead is built to be run backwards, so that one pass finds every place where it holds. */
  entry: State;
  isBehind: boolean;
}

type Action =
  | { op: 'character' | 'anchor'; test: RegExp; next: State }
  | { op: 'look'; look: Look; isNegated: boolean; next: State }
  | { op: 'fork'; next: State; otherwise: State }
  /** Where the result starts and ends. A repeat around it clears it for each round. */
  | { op: 'open' | 'close' | 'clear'; next: State }
  /** Around an optional round of a repeat, which JavaScript does not let match nothing. */
  | { op: 'enter' | 'leave'; next: State }
  | { op: 'accept' };

/** `visits` is the matcher's: when it last came here, outside and inside a round that is still empty. */
export type State = Action & { visits: [number, number] };

export interface Automaton {
  entry: State;
  isUnicode: boolean;
}

/** Throws a `SyntaxError` that says why, if the pattern is invalid or cannot be matched in linear time. */
export function compilePattern(source: string, flags = ''): Automaton {
  const looks = new Map<Term, Look>();
  let size = 0;

  function grow(): void {
    if (++size > MAX_SIZE) refuse('its counted repeats are too large; write * or + instead');
  }

  function state(action: Action): State {
    grow();
    return { ...action, visits: [0, 0] };
  }

  function repeat(term: Term & { kind: 'repeat' }, next: State, isBackward: boolean): State {
    const { body, min, max, isLazy, holdsResult } = term;
    const round = (then: State): State => {
      const first = build(body, then, isBackward);
      // An empty body adds no state, but must not be repeated without end.
      if (first === then) grow();
      return holdsResult ? state({ op: 'clear', next: first }) : first;
    };
    const optionalRound = (then: State): Action => {
      const more = state({ op: 'enter', next: round(state({ op: 'leave', next: then })) });
      return isLazy ? { op: 'fork', next, otherwise: more } : { op: 'fork', next: more, otherwise: next };
    };
    let first = next;
    if (max === Infinity) {
      first = state({ op: 'accept' });
      Object.assign(first, optionalRound(first));
    } else for (let count = min; count < max; count++) first = state(optionalRound(first));
    for (let count = 0; count < min; count++) first = round(first);
    return first;
  }

  /** The first state of a term that goes on to `next`. */
  function build(term: Term, next: State, isBackward: boolean): State {
    switch (term.kind) {
      case 'repeat':
        return repeat(term, next, isBackward);
      case 'look': {
        const { body, isBehind, isNegated } = term;
        if (!looks.has(term))
          looks.set(term, { entry: build(body, state({ op: 'accept' }), !isBehind), isBehind });
        return state({ op: 'look', look: looks.get(term)!, isNegated, next });
      }
      case 'group': {
        const end = term.isResult ? state({ op: 'close', next }) : next;
        const first = term.options
          .map((terms) =>
            (isBackward ? terms : terms.toReversed()).reduce(
              (then, one) => build(one, then, isBackward),
              end,
            ),
          )
          .reduceRight((otherwise, option) => state({ op: 'fork', next: option, otherwise }));
        return term.isResult ? state({ op: 'open', next: first }) : first;
      }
      default:
        return state({ op: term.kind, test: term.test, next });
    }
  }

  const entry = build(parsePattern(source, flags), state({ op: 'accept' }), false);
  return { entry, isUnicode: flags.includes('u') };
}
