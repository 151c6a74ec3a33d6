import { build, fail, installDependencies, provideBrowser, run } from './setup.js';

// The unit tests come last and say little, so that both runners' totals stand at the end.
const CHECKS = [
  ['eslint', '.'],
  ['prettier', '--check', '.'],
  ['tsc'],
  ['playwright', 'test'],
  ['vitest', 'run', '--reporter=dot', '--silent=passed-only'],
];

installDependencies();
build();
await provideBrowser();

// Every check runs, so that one report shows all that is wrong.
const failed = [];
for (const [command, ...args] of CHECKS) {
  console.log(`\n> ${[command, ...args].join(' ')}`);
  if (!run(command, args)) failed.push(command);
}
if (failed.length) fail(`failed: ${failed.join(', ')}`);
