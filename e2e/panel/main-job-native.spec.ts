import { test } from '../support/test';
import { doMainJob } from './main-job';

test('loads a layer, enables it and runs its tools on native WebMCP', ({ extension, page, serve }) =>
  doMainJob({ extension, page, serve }, 'Native WebMCP'));
