import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

export default defineConfig({
  ...base,
  projects: undefined,
  workers: 1,
  testDir: '.',
  testMatch: '*.bench.ts',
  timeout: 900_000,
});
