import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

export default defineConfig({ ...base, testDir: '.', testMatch: '*.soak.ts', timeout: 900_000 });
