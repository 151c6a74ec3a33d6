import { build, installDependencies, provideBrowser, run } from './setup.js';

const CHECKS = [
  ['eslint', '.'],
  ['prettier', '--check', '.'],
  ['tsc'],
  ['vitest', 'run'],
  ['playwright', 'test'],
];

installDependencies();
build();
await provideBrowser();

// Every check runs, so that one report shows all that is wrong.
for (const [command, ...args] of CHECKS) {
  console.log(`\n> ${[command, ...args].join(' ')}`);
  if (!run(command, args)) process.exitCode = 1;
}
