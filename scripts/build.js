import { build, installDependencies } from './setup.js';

installDependencies();
await build();
