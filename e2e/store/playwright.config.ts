import { defineConfig } from '@playwright/test';
import screenshots from '../panel/screenshots.config';

export default defineConfig({ ...screenshots, testMatch: 'store/listing.ts' });
