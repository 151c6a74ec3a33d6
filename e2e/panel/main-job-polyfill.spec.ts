import { test, testOnSurface } from './main-job';

test.use({ native: false });

testOnSurface('Polyfill');
