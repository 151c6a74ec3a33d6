import { build, installDependencies } from './setup.js';

installDependencies();
build();
