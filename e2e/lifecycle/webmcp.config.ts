import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

/** The tests that depend on how the browser implements WebMCP. */
export default defineConfig({
  ...base,
  projects: undefined,
  workers: 1,
  testDir: '..',
  testMatch: [
    'lifecycle/{native,outside-client,page-loads,policy,restarts,runtime}.spec.ts',
    'demos/native.spec.ts',
    'cli/mcp.spec.ts',
  ],
});
