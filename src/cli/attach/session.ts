/** A person's own browser as a session. Its relay ends whenever the worker does, so a request may be sent again. */
import { randomUUID } from 'node:crypto';
import type { Client } from '../../extension/attach/protocol';
import type { Remote } from '../../extension/messages';
import { connect, messageOf } from '../../extension/rpc';
import { CutOff } from '../browser/cdp';
import { MAX_REJOINS, unknownOutcome } from '../session/call-to-end';
import { ask } from '../session/client';
import type { PageState } from '../session/protocol';
import { reachProfile } from './find-profile';
import { relayKey } from './profiles';
import type { RelayCommands } from './protocol';

export interface AttachFlags {
  attach?: boolean;
  browser?: string;
  layer?: string;
}

export type AttachedSession = Remote<RelayCommands>;

/** The signal cancels whatever is being asked. */
export function attachedSession(profile: string, client: Client, signal?: AbortSignal): AttachedSession {
  return connect<RelayCommands>('session', async ({ command, args }) => {
    const isCall = command === 'call';
    const runId = randomUUID();
    let isRejoin = false;
    try {
      for (let tries = 0; tries <= MAX_REJOINS; tries++) {
        const request = {
          command,
          client,
          args: isCall ? [{ ...(args[0] as object), runId, isRejoin }] : args,
        };
        try {
          const reply = await ask(relayKey(profile), request, signal);
          if (reply) return reply;
        } catch (error) {
          if (!(error instanceof CutOff)) throw error;
          isRejoin = isCall;
        }
        await reachProfile(profile, signal);
      }
      throw new Error(`the connection to ${profile} keeps breaking`);
    } catch (error) {
      if (!isRejoin || signal?.aborted) throw error;
      return {
        result: { envelope: unknownOutcome(`the call was cut off: ${messageOf(error)}`), warnings: [] },
      };
    }
  });
}

/** Commands that share an id are one client, so each finds the tab that an earlier one opened. */
export const AUTHOR_ID = 'author';

/** For a command that asks once and ends. */
export async function attach(
  command: string,
  { browser, layer }: AttachFlags,
  id: string = randomUUID(),
): Promise<AttachedSession> {
  return attachedSession(await reachProfile(browser), {
    id,
    name: `sightkick ${command}`,
    layer,
  });
}

/** Throws if there is none to list. */
export async function attachedPage(flags: AttachFlags): Promise<PageState> {
  const session = await attach('list', flags);
  const page = await session.page({ opensTab: true });
  if (page.enabled) return page;
  const sites = new Set((await session.layers()).flatMap(({ origins }) => origins));
  throw new Error(`no tab is open on a site with a layer. Open one of: ${[...sites].join(', ')}`);
}
