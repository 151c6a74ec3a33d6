/** Runs a Playwright suite that has a config of its own: `node scripts/suite.js bench [arguments]`. */
import { build, installDependencies, provideBrowser, run } from './setup.js';

const [suite, ...args] = process.argv.slice(2);

installDependencies();
await build();
await provideBrowser();
if (!run('playwright', ['test', '--config', `e2e/${suite}/playwright.config.ts`, ...args]))
  process.exitCode = 1;
