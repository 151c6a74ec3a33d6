/** Runs a Playwright suite that has a config of its own: `node scripts/suite.js CONFIG [arguments]`. */
import { build, installDependencies, provideBrowser, run } from './setup.js';

const [config, ...args] = process.argv.slice(2);

installDependencies();
build();
await provideBrowser();
if (!run('playwright', ['test', '--config', config, ...args])) process.exitCode = 1;
