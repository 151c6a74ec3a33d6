import { expect, test } from 'vitest';
import { claim, disclaim, leave, mayReclaim, mayUse, verdictOn } from './handover';

const APP = 'https://app.test';
const IDP = 'https://idp.test';
const call = { caller: 'cli', layerId: 'layer', origin: APP };
const left = (more) => leave({ call, progress: {}, patienceMs: 5000, ...more }, 'old', 0);
const at = (origin, more) => ({
  origin,
  url: `${origin}/`,
  isLoading: false,
  mayUse: origin === APP,
  ...more,
});

test('only one document holds a checkpoint at a time', () => {
  const handover = left();
  expect(claim(handover, 'old', 1)).toBe(false);
  expect([claim(handover, 'new', 1), claim(handover, 'newer', 1)]).toEqual([true, false]);
  expect(mayReclaim(handover, 'old')).toBe(false);
  disclaim(handover);
  expect([mayReclaim(handover, 'old'), mayReclaim(handover, 'new')]).toEqual([true, false]);
  expect(claim(handover, 'newer', 2)).toBe(true);
});

test('a checkpoint expires, but not before the timeout of its step', () => {
  expect(claim(left(), 'new', 30_000)).toBe(false);
  expect(verdictOn(left(), at(APP, { isLoading: true }), 30_000).cause).toMatch(/did not arrive within 30 s/);
  expect(claim(left({ patienceMs: 60_000 }), 'new', 59_000)).toBe(true);
});

test.for([
  [call, IDP, true, true],
  [call, IDP, false, false],
  [{ ...call, caller: 'agent' }, IDP, true, false],
  [{ ...call, caller: 'agent' }, APP, true, true],
  [{ ...call, layerId: '' }, APP, false, true],
  [{ ...call, layerId: '' }, IDP, true, false],
])('%j on %s, enabled: %s, may go on: %s', ([who, origin, isEnabled, expected]) => {
  expect(mayUse(who, origin, isEnabled)).toBe(expected);
});

test('a run waits on each page of a sign-in, and ends if the tab stays on one', () => {
  const handover = left();
  const consent = at(IDP, { url: `${IDP}/consent` });
  expect(verdictOn(handover, at(IDP), 100)).toBeUndefined();
  expect(verdictOn(handover, consent, 5000)).toBeUndefined();
  expect(verdictOn(handover, consent, 9999)).toBeUndefined();
  expect(verdictOn(handover, consent, 10_000)).toEqual({
    cause: `the tab went to ${IDP}, where the layer is not enabled`,
  });
});

test('a last step has arrived only at the origin that it asked for, and only if that loads', () => {
  expect(verdictOn(left({ lastStop: IDP }), at(IDP, { isLoading: true }), 1)).toBeUndefined();
  expect(verdictOn(left({ lastStop: IDP }), at(IDP, { status: 200 }), 1)).toBe('arrived');
  expect(verdictOn(left({ lastStop: IDP }), at(IDP, { status: 404 }), 1).cause).toMatch(/status 404/);
  expect(verdictOn(left({ lastStop: IDP }), at(IDP), 1).cause).toMatch(/did not say/);
  expect(verdictOn(left({ lastStop: APP }), at(IDP), 1)).toBeUndefined();
  const failed = { ...left({ lastStop: IDP }), loadError: 'net::ERR_CONNECTION_RESET' };
  expect(verdictOn(failed, at(IDP), 1).cause).toBe(
    'the next page failed to load (net::ERR_CONNECTION_RESET)',
  );
});

test.for([{ status: 200 }, { status: 403 }, { loadError: 'net::ERR_CONNECTION_REFUSED' }])(
  'a call through the page ends in one way on another origin: %j',
  ({ status, loadError }) => {
    const handover = { ...left({ lastStop: IDP, call: { ...call, caller: 'agent' } }), loadError };
    expect(verdictOn(handover, at(IDP, { status }), 1)).toBeUndefined();
    expect(verdictOn(handover, at(IDP, { status }), 5001)).toEqual({
      cause: 'the tab went to another origin, where this call may not follow',
    });
  },
);
