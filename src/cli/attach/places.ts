/** Where Chrome, Chromium, Edge and Brave look for a user's native messaging hosts. */
import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { HOST_NAME } from '../../extension/attach/protocol';

/** Brave reads Chrome's on some systems, so all four are always written. */
const BROWSERS = [
  { linux: 'google-chrome', darwin: 'Google/Chrome', registry: 'Google\\Chrome' },
  { linux: 'chromium', darwin: 'Chromium', registry: 'Chromium' },
  { linux: 'microsoft-edge', darwin: 'Microsoft Edge', registry: 'Microsoft\\Edge' },
  {
    linux: 'BraveSoftware/Brave-Browser',
    darwin: 'BraveSoftware/Brave-Browser',
    registry: 'BraveSoftware\\Brave-Browser',
  },
];

export const REGISTRY_KEYS = BROWSERS.map(
  ({ registry }) => `HKCU\\Software\\${registry}\\NativeMessagingHosts\\${HOST_NAME}`,
);

/** Each browser's default `--user-data-dir`, anywhere but on Windows. */
export function dataFolders(): string[] {
  if (process.platform === 'darwin')
    return BROWSERS.map(({ darwin }) => join(homedir(), 'Library/Application Support', darwin));
  return BROWSERS.map(({ linux }) => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), linux));
}

export const manifestIn = (dataFolder: string): string =>
  join(dataFolder, 'NativeMessagingHosts', `${HOST_NAME}.json`);

/** The id that a browser gives an extension that is loaded unpacked from this real path. */
export function unpackedId(folder: string): string {
  const bytes =
    process.platform === 'win32'
      ? Buffer.from(
          folder.replace(/^[a-z](?=:)/, (drive) => drive.toUpperCase()),
          'utf16le',
        )
      : folder;
  const hex = createHash('sha256').update(bytes).digest('hex').slice(0, 32);
  return hex.replace(/./g, (digit) => 'abcdefghijklmnop'[parseInt(digit, 16)]!);
}
