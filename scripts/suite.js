/** Runs a Playwright suite that has a config of its own: `node scripts/suite.js [--no-fixtures] CONFIG [arguments]`. */
import { build, installDependencies, installFixtures, provideBrowser, run } from './setup.js';

const needsFixtures = process.argv[2] !== '--no-fixtures';
const [config, ...args] = process.argv.slice(needsFixtures ? 2 : 3);

installDependencies();
if (needsFixtures) installFixtures();
build();
await provideBrowser();
if (!run('playwright', ['test', '--config', config, ...args])) process.exitCode = 1;
