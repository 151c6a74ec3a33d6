/** A client's configuration for this server. It relies on neither the client's PATH nor its working folder. */
import type { Command } from 'commander';
import { packagePath } from '../paths';
import { strictName } from '../../ir/strict-names';

/** Clients start a server with little but HOME and PATH set. */
const KEPT_VARIABLES = [
  'DISPLAY',
  'WAYLAND_DISPLAY',
  'XDG_RUNTIME_DIR',
  'XAUTHORITY',
  'SIGHTKICK_HOME',
  'SIGHTKICK_BROWSER',
];

/** The flags that were given, as they were parsed, which is what makes their paths absolute. */
function flagsOf(command: Command): string[] {
  return command.options.flatMap((option) => {
    const key = option.attributeName();
    const value = command.getOptionValue(key) as unknown;
    if (key === 'printConfig' || command.getOptionValueSource(key) !== 'cli') return [];
    if (!option.required) return value === !option.negate ? [option.long!] : [];
    return [value].flat().flatMap((one) => [option.long!, String(one)]);
  });
}

export function clientConfig(name: string, paths: string[], command: Command): object {
  const args = [packagePath('dist/cli.js'), 'mcp', ...paths, ...flagsOf(command)];
  const kept = Object.entries(process.env).filter(([key, value]) => value && KEPT_VARIABLES.includes(key));
  const env = kept.length ? Object.fromEntries(kept) : undefined;
  return { mcpServers: { [strictName(name)]: { command: process.execPath, args, env } } };
}
