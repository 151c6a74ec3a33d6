import { build, fail, installDependencies, installFixtures, provideBrowser, run } from './setup.js';

// The browser tests come last, so that the end of a log names any that failed.
const CHECKS = [
  ['eslint', '.'],
  ['prettier', '--check', '.'],
  ['tsc'],
  ['vitest', 'run', '--reporter=dot', '--silent=passed-only'],
  ['playwright', 'test', '--grep-invert=@slow'],
];

installDependencies();
installFixtures();
build();
await provideBrowser({ allowsSystemPackage: true });

// Every check runs, so that one report shows all that is wrong.
const failed = [];
for (const [command, ...args] of CHECKS) {
  console.log(`\n> ${[command, ...args].join(' ')}`);
  if (!run(command, args)) failed.push(command);
}
if (failed.length) fail(`failed: ${failed.join(', ')}`);
