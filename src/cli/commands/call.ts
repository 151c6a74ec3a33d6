import { text } from 'node:stream/consumers';
import { InvalidArgumentError } from 'commander';
import { joinArguments, jsonArguments, valuesByName, valuesFromEnvironment } from '../arguments';
import { attach, type AttachFlags } from '../attach/session';
import { callArguments } from '../call-arguments';
import { FileRefused } from '../local-files';
import { printJson, warn } from '../output';
import { requireSession } from '../session/locate';
import type { CallRequest } from '../session/protocol';

export interface CallFlags {
  via: 'webmcp' | 'cli';
  timeoutMs?: number;
  paramEnv?: string[];
  downloadDir?: string;
}

export const callSettings = ({
  via,
  timeoutMs,
  downloadDir,
}: CallFlags): Pick<CallRequest, 'via' | 'timeoutMs' | 'downloadDir'> => ({
  via: via === 'cli' ? 'real' : 'webmcp',
  timeoutMs,
  downloadDir,
});

async function pipedArguments(source: string | undefined): Promise<Record<string, unknown>> {
  if (source === undefined) return {};
  if (source !== '-') throw new InvalidArgumentError('--args takes only "-", and reads the JSON from stdin');
  return jsonArguments(await text(process.stdin));
}

export async function call(
  dir: string | undefined,
  tool: string,
  flags: CallFlags & AttachFlags & { param?: string[]; args?: string },
): Promise<void> {
  const bound = valuesFromEnvironment(flags.paramEnv ?? [], process.env);
  const words = valuesByName(flags.param ?? []);
  const args = joinArguments(words, bound, await pipedArguments(flags.args));
  const session = await (flags.attach ? attach('call', flags) : requireSession(dir));
  const request = { tool, secrets: Object.keys(bound), untyped: true, ...callSettings(flags) };
  const { envelope, warnings } = await callArguments(session, tool, { words, args }, flags.attach).then(
    (ready) => session.call({ ...request, args: ready }),
    (error: unknown) => {
      if (!(error instanceof FileRefused)) throw error;
      return { envelope: { ok: false, message: error.message }, warnings: [] };
    },
  );
  warn(warnings);
  printJson(envelope);
  if (!envelope.ok) process.exitCode = 1;
}
