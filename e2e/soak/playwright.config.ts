import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

export default defineConfig({
  ...base,
  projects: undefined,
  workers: 1,
  testDir: '.',
  testMatch: '*.soak.ts',
  timeout: 900_000,
});
