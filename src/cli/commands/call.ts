import { text } from 'node:stream/consumers';
import { InvalidArgumentError } from 'commander';
import { joinArguments, jsonArguments, namedValues, valuesFromEnvironment } from '../arguments';
import { attach, type AttachFlags } from '../attach/session';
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
  const args = joinArguments(namedValues(flags.param ?? []), bound, await pipedArguments(flags.args));
  const session = await (flags.attach ? attach('call', flags) : requireSession(dir));
  const request = { tool, args, secrets: Object.keys(bound), untyped: true, ...callSettings(flags) };
  const { envelope, warnings } = await session.call(request);
  warn(warnings);
  printJson(envelope);
  if (!envelope.ok) process.exitCode = 1;
}
