/**
 * Matches in time linear in the text, by following every path through the automaton at once (Pike's method).
 * RegExp backtracks, which can freeze a page, and re2js alone outweighs the whole standalone runtime.
 */
import type { Automaton, Look, State } from './automaton';

/** One path through the automaton. */
interface Thread {
  state: State;
  /** Of the result. */
  start: number;
  end: number;
  /** It has begun an optional round of a repeat, and matched nothing since. */
  isIdle: boolean;
}

/** Numbers every position of every scan, so that a state's `visits` never need clearing. */
let lastVisit = 0;

/** What `RegExp.exec` would give as the first group, or as the whole match if there is no group. */
export function firstMatch({ entry, isUnicode }: Automaton, text: string): string | undefined {
  const placesByLook = new Map<Look, Uint8Array>();

  const isPair = (at: number): boolean => isUnicode && text.codePointAt(at)! > 0xffff;

  function passes(test: RegExp, at: number): boolean {
    test.lastIndex = at;
    return at >= 0 && test.test(text);
  }

  function placesOf(look: Look): Uint8Array {
    if (!placesByLook.has(look)) {
      const places = new Uint8Array(text.length + 1);
      scan(look.entry, !look.isBehind, places);
      placesByLook.set(look, places);
    }
    return placesByLook.get(look)!;
  }

  /** Returns the match that backtracking would find. Given `ends`, it marks where any match ends instead. */
  function scan(first: State, isBackward: boolean, ends?: Uint8Array): Thread | undefined {
    let best: Thread | undefined;
    let advanced: Thread[] = [];
    let at = isBackward ? text.length : 0;
    while (at >= 0 && at <= text.length && (!best || advanced.length)) {
      const following = isBackward ? at - (isPair(at - 2) ? 2 : 1) : at + (isPair(at) ? 2 : 1);
      const visit = ++lastVisit;
      if (!best) advanced.push({ state: first, start: 0, end: 0, isIdle: false });
      // The thread that backtracking would try first is on top, and a state goes to the first to reach it.
      const stack = advanced.reverse();
      advanced = [];
      for (let thread; (thread = stack.pop());) {
        const { state } = thread;
        if (state.visits[Number(thread.isIdle)] === visit) continue;
        state.visits[Number(thread.isIdle)] = visit;
        if (state.op === 'accept') {
          if (ends) ends[at] = 1;
          else [best, stack.length] = [thread, 0];
          continue;
        }
        thread.state = state.next;
        switch (state.op) {
          case 'character':
            thread.isIdle = false;
            if (passes(state.test, Math.min(at, following))) advanced.push(thread);
            continue;
          case 'anchor':
            if (!passes(state.test, at)) continue;
            break;
          case 'look':
            if (Boolean(placesOf(state.look)[at]) === state.isNegated) continue;
            break;
          case 'leave':
            if (thread.isIdle) continue;
            break;
          case 'enter':
            thread.isIdle = true;
            break;
          case 'fork':
            stack.push({ ...thread, state: state.otherwise });
            break;
          case 'open':
          case 'clear':
            thread.start = thread.end = at;
            break;
          case 'close':
            thread.end = at;
        }
        stack.push(thread);
      }
      at = following;
    }
    return best;
  }

  const found = scan(entry, false);
  return found && text.slice(found.start, found.end);
}
