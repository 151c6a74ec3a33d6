import { test } from '../support/test';
import { doMainJob } from './main-job';

test.use({ native: false });

test('loads a layer, enables it and runs its tools on the polyfill', ({ extension, page, serve }) =>
  doMainJob({ extension, page, serve }, 'Polyfill'));
