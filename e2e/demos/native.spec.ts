import { testDemos } from './demos';

testDemos();
