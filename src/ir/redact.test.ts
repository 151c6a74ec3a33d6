import { expect, test } from 'vitest';
import { excerpt } from './excerpt';
import { redact, redactForCaller, redactRecord } from './redact';
import { MASK } from './secrets';

const recordWith = (secret, more = {}) => ({
  ...{ id: 'r', tool: 'fill', caller: 'cli', via: 'real', status: 'ended', startedAt: 1, durationMs: 2 },
  args: { word: secret, note: `my ${secret}` },
  secrets: [],
  trace: [{ op: 'fill', outcome: 'done', target: `Row[a="${secret}"]`, ...more }],
  envelope: { ok: true, items: [{ status: secret }], ...more },
  ...more,
});

test('a field that the redactor has never heard of is masked', () => {
  const record = recordWith('hunter2', { novel: { deep: ['is hunter2'] } });
  expect(JSON.stringify(redactRecord(record, ['word']))).not.toContain('hunter2');
  expect(redactForCaller(record.envelope, ['hunter2'])).toEqual({
    ok: true,
    items: [{ status: 'hunter2' }],
    novel: { deep: [`is ${MASK}`] },
  });
});

test.for(['fill', 'done', 'ended', 'real'])('the password %j leaves the record readable', (secret) => {
  expect(redactRecord(recordWith(secret), ['word'])).toMatchObject({
    ...{ tool: 'fill', via: 'real', status: 'ended', secrets: ['word'] },
    args: { word: MASK, note: `my ${MASK}` },
    trace: [{ op: 'fill', outcome: 'done' }],
    envelope: { items: [{ status: MASK }] },
  });
});

test('a stored record can be masked again', () => {
  const once = redactRecord(recordWith('hunter2'), ['word']);
  expect(redactRecord(once, ['word', 'absent'])).toEqual(once);
});

test('an excerpt is masked first and clipped afterwards', () => {
  const token = 'ab.'.repeat(100);
  const message = `found ${excerpt(`Key ${token}`)}, ${excerpt('x'.repeat(201))}.`;
  expect(redact(message, [token])).toBe(`found Key ${MASK}, ${'x'.repeat(200)}….`);
});

test('a key that is named like a secret loses its value, and the sentence nothing', () => {
  expect(redact(`step 1 (goto '/a?token=x.y'): "${excerpt('/?pwd=z')}" /?otp={{otp}}`, [])).toBe(
    `step 1 (goto '/a?token=${MASK}'): "/?pwd=${MASK}" /?otp={{otp}}`,
  );
});

test('a secret that comes back as a number is masked in the history', () => {
  const envelope = { ok: true, data: { cards: [{ number: 4111111111111111, balance: 4111 }] } };
  expect(redactRecord(recordWith('4111 1111 1111 1111', { envelope }), ['word']).envelope.data).toEqual({
    cards: [{ number: MASK, balance: 4111 }],
  });
});
