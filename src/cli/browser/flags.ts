/** How a browser is started. Paths are absolute. */
export interface LaunchOptions {
  /** On unless it is false. */
  webmcp?: boolean;
  headless?: boolean;
  profile?: string;
  cdpPort?: number;
  chromeFlag?: string[];
  extensions?: string[];
  /** For the calls that name no folder of their own. */
  downloadDir?: string;
}

const FEATURE_FLAG = /^--(en|dis)able-features=/;

/** The address bar's suggestions are a web page, and loading it is half the work of a start. */
const UNSEEN_WHEN_HEADLESS = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'];

const ALWAYS = [
  '--remote-debugging-pipe',
  // Allows `Extensions.loadUnpacked` over the pipe. Branded Chrome ignores `--load-extension`.
  '--enable-unsafe-extension-debugging',
  // The bar that announces real input would shift the page under the pointer.
  '--silent-debugger-extension-api',
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-search-engine-choice-screen',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-breakpad',
  // The terminal usually covers the window, and a covered page would run slowly.
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
];

const THROWAWAY_PROFILE = ['--password-store=basic', '--use-mock-keychain', '--disable-sync'];

/** Chromium refuses to start as root with its sandbox on. `--test-type` hides the bar that says so. */
const AS_ROOT = ['--no-sandbox', '--test-type'];

export const usesWebMcp = ({ webmcp = true }: LaunchOptions): boolean => webmcp;

/** Chromium heeds only the last flag of a kind, so ours are joined with those that were given. */
function featureFlag(prefix: string, given: string[], ours: string[]): string[] {
  const theirs = given.filter((flag) => flag.startsWith(prefix)).map((flag) => flag.slice(prefix.length));
  const features = [...theirs, ...ours];
  return features.length ? [prefix + features.join()] : [];
}

export function browserFlags(options: LaunchOptions, profileFolder: string, asRoot: boolean): string[] {
  const given = options.chromeFlag ?? [];
  return [
    ...ALWAYS,
    `--user-data-dir=${profileFolder}`,
    ...(options.profile ? [] : THROWAWAY_PROFILE),
    ...(asRoot ? AS_ROOT : []),
    ...(options.headless ? ['--headless'] : []),
    // A person's own profile remembers where its window was.
    ...(options.headless || !options.profile ? ['--window-size=1440,900'] : []),
    ...(options.cdpPort ? [`--remote-debugging-port=${options.cdpPort}`] : []),
    ...featureFlag('--enable-features=', given, usesWebMcp(options) ? ['WebMCP'] : []),
    ...featureFlag('--disable-features=', given, [
      ...(usesWebMcp(options) ? [] : ['WebMCP']),
      ...(options.headless ? UNSEEN_WHEN_HEADLESS : []),
    ]),
    ...given.filter((flag) => !FEATURE_FLAG.test(flag)),
    'about:blank',
  ];
}

export function hasDisplay(): boolean {
  const { platform, env } = process;
  return platform === 'darwin' || platform === 'win32' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}
