import { test } from '../support/test';
import { testDemos } from './demos';

test.use({ native: false });

testDemos();
