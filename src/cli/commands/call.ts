import type { Via } from '../../ir/run';
import { namedValues } from '../arguments';
import { printJson, warn } from '../output';
import { requireSession } from '../session/locate';

export interface CallFlags {
  via: 'webmcp' | 'cli';
  timeoutMs?: number;
}

export const callSettings = ({ via, timeoutMs }: CallFlags): { via: Via; timeoutMs?: number } => ({
  via: via === 'cli' ? 'real' : 'webmcp',
  timeoutMs,
});

export async function call(
  dir: string,
  tool: string,
  flags: CallFlags & { param?: string[] },
): Promise<void> {
  const args = namedValues(flags.param ?? []);
  const session = await requireSession(dir);
  const { envelope, warnings } = await session.call({ tool, args, untyped: true, ...callSettings(flags) });
  warn(warnings);
  printJson(envelope);
  if (!envelope.ok) process.exitCode = 1;
}
