/** Put into a tab's isolated world when the command line first looks at it. It never acts. */
import { textsOf } from '../../authoring/outline/format';
import { captionerOf, outlineOf } from '../../authoring/outline/outline';
import { Refs } from '../../authoring/outline/refs';
import { CONTROLS, roleOf } from '../../authoring/outline/roles';
import type { OutlineOptions } from '../../authoring/outline/types';
import { CHECKBOX, FIELD } from '../../authoring/page/kinds';
import { likeliestSelector } from '../../authoring/page/likeliest';
import { problemsIn } from '../../authoring/page/messages';
import { likeliestNews } from '../../authoring/page/news';
import { pick } from '../../authoring/page/pick';
import { privateAreas } from '../../authoring/page/private-areas';
import { withoutSecrets } from '../../authoring/page/redact';
import { targetFor } from '../../authoring/page/target';
import { Activity } from '../../engine/activity/activity';
import { now, sleep } from '../../engine/activity/clock';
import { clip, isRendered, matches } from '../../engine/dom';
import { DEFAULT_TIMEOUT_MS } from '../../ir/vocabulary';
import { forbidsTools, POLICY_REFUSAL } from '../../webmcp/policy';
import { answerEach, countOf, evaluate, find, probe } from '../inspector/lookup';
import { answer, type Handlers } from '../rpc';
import { beginWatch, endWatch } from './aftermath';
import {
  CHANNEL,
  type Aim,
  type AuthorCommands,
  type Outline,
  type PageLookRequest,
  type PageLooks,
} from './protocol';
import { sightOf, type Sight } from './sight';

const POLL_MS = 20;
const BLANK_POLL_MS = 100;
/** From the start of the page's load. */
const FIRST_SCREEN_MS = 3000;
const MAX_TITLE = 120;

const refs = new Refs();
/** A request that never ends holds up one look, and not each. */
let excusedUpTo = -Infinity;

/** Resolves to what the page is still doing, if it has not settled in time. */
async function settle(ignoredRequests: string[]): Promise<string | undefined> {
  const activity = new Activity(ignoredRequests, () => {});
  for (const deadline = now() + DEFAULT_TIMEOUT_MS; ; await sleep(POLL_MS)) {
    const work = activity.pending('guard');
    const label = document.readyState === 'loading' ? 'its load' : work?.label;
    if (!label || (work && work.beganAt < excusedUpTo)) return label;
    if (now() < deadline) continue;
    excusedUpTo = now();
    return label;
  }
}

function looksAt({ lens, reader, secrecy, secrets }: Sight, busy?: string): Handlers<PageLooks> {
  const { mask, fields } = secrecy;
  const elementOf = (ref: string): Element => refs.resolve(ref, captionerOf(lens));
  const address = (): string => location.origin + mask(location.href.slice(location.origin.length));

  function aimAt(element: Element): Aim {
    const target = targetFor(lens, element, matches(element, '[role=combobox]'));
    const doubt = target.differences?.find(({ text }) => text.startsWith('The query'))?.text;
    return { target, doubt, isSecret: fields.has(element) };
  }

  return {
    settle: address,
    masked: mask,
    outline: (options) => ({
      url: address(),
      title: clip(mask(document.title), MAX_TITLE),
      nodes: outlineOf(lens, refs, secrecy, options),
      busy: busy && mask(busy),
      prefix: refs.prefix!,
    }),
    evaluate: (reading) => evaluate(reader, reading),
    probe: (readings) => answerEach(readings, (reading) => probe(reader, reading)),
    count: (lookups) => answerEach(lookups, (lookup) => countOf(find(reader, lookup))),
    likeliest: (lost) => lost.map((one) => likeliestSelector(lens, one) ?? null),
    pick: (given) =>
      given.map(elementOf).map((element) => {
        const isControl = CONTROLS.has(roleOf(element)!) || getComputedStyle(element).cursor === 'pointer';
        const picked = {
          ...pick(lens, element),
          url: address(),
          ...(fields.has(element) && { value: '', differences: [] }),
        };
        const isCommand = isControl && (!matches(element, `${FIELD},${CHECKBOX}`) || fields.has(element));
        return withoutSecrets({ picked, aim: isControl ? aimAt(element) : undefined, isCommand }, secrets);
      }),
    aim: (given) => withoutSecrets(given.map(elementOf).map(aimAt), secrets),
    watch(typed, acted) {
      beginWatch(lens, typed, acted && find(reader, acted).find(isRendered));
      return problemsIn(lens);
    },
    aftermath(typed, said) {
      const old = new Set(said);
      const fresh = textsOf(outlineOf(lens, refs, secrecy, {})).filter(({ name }) => !old.has(name!));
      const guess = likeliestNews(
        lens,
        fresh.map(({ ref }) => elementOf(ref!)),
        typed,
      );
      return { ...withoutSecrets({ ...endWatch(lens, typed), guess }, secrets), url: address() };
    },
    privateAreas: () => ({
      areas: privateAreas(lens, secrecy),
      width: innerWidth,
      document: performance.timeOrigin,
    }),
  };
}

/** An app may draw its first screen after something that is no work, such as the load of a picture. */
async function firstScreen(look: () => Promise<Outline>): Promise<Outline> {
  for (; ; await sleep(BLANK_POLL_MS)) {
    const outline = await look();
    const isBlank =
      outline.nodes.length < 3 &&
      outline.nodes.every(({ role, children }) => !children && !CONTROLS.has(role));
    if (!isBlank || now() > FIRST_SCREEN_MS) return outline;
  }
}

const SETTLING: (keyof PageLooks)[] = ['settle', 'outline', 'evaluate', 'aftermath'];

function look(request: PageLookRequest): Promise<unknown> {
  const once = (): Promise<unknown> => lookOnce(request);
  const isWhole = request.command === 'outline' && !(request.args[0] as OutlineOptions).ref;
  return isWhole ? firstScreen(once as () => Promise<Outline>) : once();
}

async function lookOnce(request: PageLookRequest): Promise<unknown> {
  const { command, args, origin, prefix, ignoredRequests } = request;
  if (location.origin !== origin) throw new Error('the tab has gone to another site');
  if (forbidsTools()) throw new Error(`the site does not allow tools: ${POLICY_REFUSAL}`);
  refs.prefix ??= prefix;
  const busy = SETTLING.includes(command) ? await settle(ignoredRequests) : undefined;
  const looks = looksAt(sightOf(request), busy);
  if (!Object.hasOwn(looks, command)) throw new Error(`"${command}" is no way to look at a page`);
  return (looks[command] as (...args: unknown[]) => unknown)(...args);
}

// Two callers may each have put the script in, and the refs are with the first.
const world = globalThis as { hasSightkickAuthor?: () => boolean };
if (!world.hasSightkickAuthor?.()) {
  const { runtime } = chrome;
  world.hasSightkickAuthor = () => Boolean(runtime.id);
  answer<AuthorCommands>(CHANNEL, () => ({ look }));
}
