import { pathToFileURL } from 'node:url';
import { build, installDependencies } from './setup.js';

installDependencies();
build();
// In this process, so that a signal meant for the demo reaches it.
process.argv.splice(2, 0, 'demo');
await import(pathToFileURL('dist/cli.js').href);
