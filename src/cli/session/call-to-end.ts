/** A run lives in its page and goes on when the worker stops, so losing the worker is not its outcome. */
import type { RunRequest } from '../../extension/messages';
import { messageOf } from '../../extension/rpc';
import type { Envelope } from '../../ir/types';
import { CutOff } from '../browser/cdp';
import type { Extension } from '../browser/extension';

/** A long loop may outlast many workers. This only ends a call whose worker can never stay up. */
export const MAX_REJOINS = 200;

export const unknownOutcome = (cause: string): Envelope => ({
  ok: false,
  message: `${cause}. Any of its steps may have run.`,
  acted: true,
});

export async function callToEnd(commands: Extension['commands'], request: RunRequest): Promise<Envelope> {
  for (let rejoins = 0; ; rejoins++) {
    try {
      return await (rejoins ? commands.rejoinRun(request) : commands.callTool(request));
    } catch (error) {
      if (!(error instanceof CutOff) || rejoins === MAX_REJOINS) return unknownOutcome(messageOf(error));
    }
  }
}
