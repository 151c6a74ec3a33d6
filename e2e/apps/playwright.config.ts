import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: '.',
  testMatch: '**/*.errands.ts',
  outputDir: '../../test-results/apps',
  projects: [{ name: 'cli' }, { name: 'mcp' }, { name: 'build', testMatch: '**/*.tasks.ts' }],
  workers: 1,
  retries: 0,
  // A test is all the errands of one app, and the first run installs it too. Each errand has its own limit.
  timeout: 1_200_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: [['list', { printSteps: true }]],
});
