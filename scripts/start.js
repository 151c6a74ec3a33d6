import { pathToFileURL } from 'node:url';
import { build, installDependencies, provideBrowser } from './setup.js';

installDependencies();
build();
await provideBrowser({ allowsSystemPackage: true });

// When npm is told to end, the shell between us dies without passing the signal on.
const parent = process.ppid;
setInterval(() => process.ppid === parent || process.exit(1), 500).unref();

// In this process, so that a signal meant for the demo reaches it.
process.argv.splice(2, 0, 'demo');
await import(pathToFileURL('dist/cli.js').href);
