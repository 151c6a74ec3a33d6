import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The package of the libraries and apps that tests run against. */
export const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));

export const fixturePath = (...parts) => join(FIXTURES, 'node_modules', ...parts);
