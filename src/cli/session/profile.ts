/** The browser profile of a session that was not given one. It goes when the browser does. */
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { privateFolder } from './address';

const PREFERENCES = {
  // What a tool types must not be remembered, and an offer to save it would cover the page.
  autofill: { profile_enabled: false, credit_card_enabled: false },
  credentials_enable_service: false,
  // Otherwise a site's second download with no click between waits for a person to allow it.
  profile: { default_content_setting_values: { automatic_downloads: 1 } },
  translate: { enabled: false },
  devtools: {
    preferences: {
      currentDockState: '"right"',
      'inspector-view.split-view-state': '{"vertical":{"size":720}}',
    },
  },
};

const SESSION_FOLDERS = ['Sessions', 'Sessions_Encrypted'];
/** Where the browser notes the addresses that it has been to, which may hold a secret. */
const VISIT_RECORDS = [
  ...['History', 'Favicons'].flatMap((database) => [`Default/${database}`, `Default/${database}-journal`]),
  'Default/Cache',
  'segmentation_platform',
];
const WHOLE = { recursive: true, force: true, maxRetries: 5 };

const profileFolder = (key: string): string => join(privateFolder('profiles'), key);
const workMarker = (key: string): string => join(profileFolder(key), 'holds-panel-work');

export function createProfile(key: string): string {
  const folder = profileFolder(key);
  if (mkdirSync(join(folder, 'Default'), { recursive: true })) {
    writeFileSync(join(folder, 'Default/Preferences'), JSON.stringify(PREFERENCES));
  }
  // The browser saves each tab's forms and posts, to restore it. No setting stops that, but a file in the folder's place does.
  for (const path of SESSION_FOLDERS.map((name) => join(folder, 'Default', name))) {
    rmSync(path, WHOLE);
    writeFileSync(path, '');
  }
  return folder;
}

/** Work done in the panel lives only in the profile, which then stays for the next start. */
export function markPanelWork(key: string, exists: boolean): void {
  if (exists) writeFileSync(workMarker(key), '');
  else rmSync(workMarker(key), { force: true });
}

/** Returns the folder if it had to stay. */
export function discardProfile(key: string): string | undefined {
  const folder = profileFolder(key);
  const stays = existsSync(workMarker(key));
  for (const path of stays ? VISIT_RECORDS : ['']) rmSync(join(folder, path), WHOLE);
  return stays ? folder : undefined;
}
