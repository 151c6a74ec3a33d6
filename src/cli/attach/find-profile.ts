/** Which of the person's browser profiles a command means, or which link to it is missing. */
import { setTimeout as sleep } from 'node:timers/promises';
import { isRunning } from '../session/client';
import { readProfiles, relayKey, type Profile } from './profiles';
import { registrationProblem } from './registration';

/** A worker that was stopped starts again by an alarm, within 30 s. */
const RETURN_LIMIT_MS = 40_000;
const POLL_MS = 100;

const SWITCH = '"Let agents connect" in the Sightkick popup';

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

const isComingBack = ({ isOn, browserPid, endedAt = Date.now() }: Profile): boolean =>
  isOn && isAlive(browserPid) && Date.now() - endedAt < RETURN_LIMIT_MS;

export const isConnected = ({ name }: Profile): Promise<boolean> => isRunning(relayKey(name));

function describe({ name, layers }: Profile): string {
  const sites = new Set(layers.flatMap(({ origins }) => origins));
  return `${name} (${[...sites].join(', ') || 'no layer is enabled'})`;
}

/** The named profile, or else the only one that is there to be had. Throws if that is not plain. */
export async function chooseProfile(name?: string): Promise<Profile> {
  const profiles = readProfiles();
  const named = profiles.find((profile) => profile.name === name);
  if (named) return named;
  if (!profiles.length) {
    const advice = `Load the extension, and turn on ${SWITCH}. If it is on, the popup says what is missing`;
    throw new Error(registrationProblem() ?? `no browser has connected yet. ${advice}`);
  }
  if (name !== undefined)
    throw new Error(`no browser profile is named "${name}". There are: ${profiles.map(describe).join(', ')}`);

  const connected = await Promise.all(profiles.map(isConnected));
  const present = profiles.filter((profile, index) => connected[index] || isComingBack(profile));
  const candidates = [present, profiles.filter(({ isOn }) => isOn), profiles].find(({ length }) => length)!;
  if (candidates.length === 1) return candidates[0]!;
  if (!present.length) throw new Error(candidates.map(whyAway).join('\n'));
  throw new Error(
    `several browser profiles are connected. Name one with --browser:\n  ${present.map(describe).join('\n  ')}`,
  );
}

function whyAway({ name, isOn, browserPid }: Profile): string {
  if (!isOn) return `the connection is switched off in ${name}. Turn on ${SWITCH}`;
  if (!isAlive(browserPid)) return registrationProblem() ?? `${name} is not running. Start the browser`;
  const advice = 'Open a window of that profile, see that the extension is enabled, and look at its popup';
  return (
    registrationProblem() ?? `the browser is running, but the extension in ${name} does not answer. ${advice}`
  );
}

/** Resolves to the profile's name once its relay answers. It waits only for a worker that is starting again. */
export async function reachProfile(name?: string, signal?: AbortSignal): Promise<string> {
  let profile = await chooseProfile(name);
  for (const deadline = Date.now() + RETURN_LIMIT_MS; !(await isConnected(profile));) {
    if (!isComingBack(profile) || Date.now() > deadline) throw new Error(whyAway(profile));
    await sleep(POLL_MS, undefined, { signal });
    profile = await chooseProfile(profile.name);
  }
  return profile.name;
}
