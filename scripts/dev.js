import { installDependencies, TARGETS } from './setup.js';

installDependencies();
const { build } = await import('vite');
for (const mode of TARGETS) await build({ mode, build: { watch: {} } });
