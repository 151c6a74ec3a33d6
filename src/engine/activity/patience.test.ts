import { expect, test } from 'vitest';
import { holdsUp } from './patience';

const MOMENTS = ['act-on-new', 'act-on-old', 'fresh', 'vague', 'old', 'guard', 'empty'];
const [LOAD, EARLIER, OWN] = [0, 1, 2];

function heldMoments({ age = 0, isAnswered = false, isHidden = false, ownTurn = OWN, ...work }) {
  const situation = { ownTurn, isAnswered, isHidden, now: 10_000 };
  return MOMENTS.filter((moment) => holdsUp({ ...work, beganAt: 10_000 - age }, { ...situation, moment }));
}

const timer = (delayMs, turn, more) => ({ kind: 'timer', delayMs, turn, ...more });
const request = (age, turn, more) => ({ kind: 'request', age, turn, ...more });

test.for([
  ['handlers that are bound a tick late', timer(20, OWN), MOMENTS],
  ['a debounce', timer(750, OWN, { isDebounce: true }), MOMENTS],
  ['a ripple', timer(550, OWN), ['act-on-old', 'vague', 'old', 'empty']],
  ["an earlier call's ripple", timer(550, EARLIER), ['empty']],
  [
    "the same, before this call's first action",
    timer(550, EARLIER, { ownTurn: Infinity }),
    ['act-on-new', 'empty'],
  ],
  ['a timer of the load', timer(900, LOAD), MOMENTS],
  ['a first tick of a clock', timer(1000, LOAD), ['empty']],
  ['a late timer that may be the answer', timer(1500, OWN), ['old', 'empty']],
  ["a toast's timer, after the server's answer", timer(1500, OWN, { isAnswered: true }), []],
  ['a young request', request(100, LOAD), MOMENTS],
  ['a slow request of the load', request(2000, LOAD), ['fresh', 'vague', 'old', 'guard', 'empty']],
  ['what may be a long poll', request(3500, LOAD), ['guard', 'empty']],
  ["the action's slow read", request(4000, OWN), ['fresh', 'vague', 'old', 'guard', 'empty']],
  ["the action's slow write", request(4000, OWN, { isWrite: true }), MOMENTS],
  ['an earlier stream', request(100, EARLIER, { isStream: true }), []],
  ["the action's stream", request(2000, OWN, { isStream: true }), ['old', 'empty']],
  ['a message with no reply', { kind: 'reply', turn: OWN, age: 500 }, ['old', 'empty']],
  ["the action's animation", { kind: 'animation', turn: OWN }, ['act-on-old', 'vague', 'old', 'empty']],
  ['a load that a stray image holds up', { kind: 'task', turn: LOAD, age: 1600, limitMs: 1500 }, []],
  ['a frame in a hidden tab', { kind: 'task', turn: OWN, needsFrame: true, isHidden: true }, []],
])('%s', ([, work, moments]) => expect(heldMoments(work)).toEqual(moments));
