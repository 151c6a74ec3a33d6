import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, delimiter, join, resolve } from 'node:path';

function usualPlaces(): string[] {
  if (process.platform === 'darwin') {
    const apps = ['Chromium', 'Google Chrome for Testing', 'Google Chrome', 'Google Chrome Canary'];
    return apps.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`);
  }
  if (process.platform === 'win32') {
    const roots = ['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)'].flatMap(
      (key) => process.env[key] ?? [],
    );
    return ['Chromium', 'Google/Chrome'].flatMap((app) =>
      roots.map((root) => join(root, app, 'Application/chrome.exe')),
    );
  }
  // A snap is confined: it can read neither the extension nor the profile.
  const chromium = existsSync('/snap/bin/chromium') ? [] : ['chromium', 'chromium-browser'];
  return [...chromium, 'google-chrome-stable', 'google-chrome'];
}

/** Playwright is slow to load. `import()` would fail in the npm scripts, where Vite's runner has closed by now. */
function playwrightPlace(): string {
  const { chromium } = createRequire(import.meta.url)('playwright-core') as typeof import('playwright-core');
  return chromium.executablePath();
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Resolves a path, or a bare name as a shell would. */
export function findProgram(name: string): string | undefined {
  const folders =
    name === basename(name) ? (process.env.PATH?.split(delimiter).filter(Boolean) ?? []) : ['.'];
  return folders.map((folder) => resolve(folder, name)).find(isProgram);
}

/** The browser that SIGHTKICK_BROWSER names, else one on this machine, else one that Playwright downloaded. */
export function findBrowser(): string | undefined {
  const named = process.env.SIGHTKICK_BROWSER;
  if (named) {
    const path = findProgram(named);
    if (!path) throw new Error(`SIGHTKICK_BROWSER is "${named}", which is not a program that can be run`);
    return path;
  }
  const installed = usualPlaces().map(findProgram).find(Boolean);
  return installed ?? findProgram(playwrightPlace());
}
