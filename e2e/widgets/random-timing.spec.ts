/** Random mixes of delay, debounce, failure, late binding and polling. `MIXES` and `SEED` try more of them. */
import fc from 'fast-check';
import { expect } from '../support/test';
import { MIXES, randomApp } from './support/random-app';
import { test, VIAS } from './support/stage';

const SEEDED = ['milk', 'mint sauce'];

/** With no guard, adding what is there or removing what is not is the layer's own mistake. */
const isSensible = ({ loads, errand, word }) =>
  !loads || (errand === 'add' ? !SEEDED.includes(word) : errand !== 'remove' || SEEDED.includes(word));

const RIGHT = {
  list: () => ({ items: SEEDED, read: SEEDED }),
  search: (word) => ({ items: SEEDED, read: SEEDED.filter((item) => item.includes(word)) }),
  add: (word) => ({ items: [...new Set([...SEEDED, word])] }),
  remove: (word) => ({ items: SEEDED.filter((item) => item !== word) }),
};

const QUICK_MIXES = 12;
const numRuns = Number(process.env.MIXES ?? 36);
const mixes = fc.sample(MIXES.filter(isSensible), {
  seed: Number(process.env.SEED ?? 2027),
  numRuns,
  unbiased: true,
});

mixes.forEach((mix, at) => {
  const via = VIAS[at % VIAS.length];
  const tag = at < QUICK_MIXES ? [] : ['@slow'];
  test(`mix ${at} (${via}) is right, or fails because the server did`, { tag }, async ({ stage }) => {
    const { scene, truth } = randomApp(mix);
    await stage.set(scene);
    await stage.open(via);
    const envelope = await stage.call(via);
    const outcome = { ok: envelope.ok, items: truth.items, read: envelope.items?.map(({ title }) => title) };
    const expected = truth.hasRefused
      ? { ok: false, items: SEEDED }
      : { ok: true, ...RIGHT[mix.errand](mix.word) };
    expect(outcome, `${JSON.stringify(mix)}: ${envelope.message}`).toEqual(expected);
  });
});
