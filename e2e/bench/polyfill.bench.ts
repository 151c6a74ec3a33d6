import { test } from '../support/test';
import { callCases } from './call-cases';

test.use({ native: false });

callCases('polyfill');
