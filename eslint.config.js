import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const DOM = ['window', 'document', 'location', 'navigator'];
const CHROME = ['chrome', 'browser'];
const NODE = ['process', 'Buffer'];

/** What each folder of `src/` may import, and the packages and globals that it must leave alone. */
const FOLDERS = {
  ir: { imports: [], packages: ['node:*', 'yaml', 'react'], globals: [...DOM, ...CHROME, ...NODE] },
  compiler: { imports: ['ir'], packages: ['node:*', 'react'], globals: [...DOM, ...CHROME, ...NODE] },
  plans: {
    imports: ['ir', 'compiler'],
    packages: ['node:*', 'react'],
    globals: [...DOM, ...CHROME, ...NODE],
  },
  engine: { imports: ['ir'], packages: ['node:*', 'yaml', 'react', 'zod'], globals: [...CHROME, ...NODE] },
  webmcp: {
    imports: ['ir', 'engine'],
    packages: ['node:*', 'yaml', 'react', 'zod'],
    globals: [...CHROME, ...NODE],
  },
  authoring: {
    imports: ['ir', 'compiler', 'engine'],
    packages: ['node:*', 'react'],
    globals: [...CHROME, ...NODE],
  },
  extension: {
    imports: ['ir', 'compiler', 'engine', 'webmcp', 'authoring'],
    packages: ['node:*'],
    globals: NODE,
  },
  panel: {
    imports: ['ir', 'compiler', 'plans', 'authoring', 'extension'],
    packages: ['node:*'],
    globals: NODE,
  },
  runtime: {
    imports: ['ir', 'engine', 'webmcp'],
    packages: ['node:*', 'yaml', 'react', 'zod'],
    globals: [...CHROME, ...NODE],
  },
  cli: {
    imports: ['ir', 'compiler', 'plans', 'engine', 'authoring', 'extension'],
    packages: ['react'],
    globals: ['chrome'],
  },
};

const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**'];

const importRules = Object.entries(FOLDERS).map(([folder, rule]) => {
  const forbidden = Object.keys(FOLDERS).filter((name) => name !== folder && !rule.imports.includes(name));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbidden.join('|')})(/|$)`,
      message: `src/${folder} may import only: ${rule.imports.join(', ') || 'itself'}.`,
    },
    { group: rule.packages, message: `This package does not belong in src/${folder}.` },
  ];
  return {
    files: [`src/${folder}/**`],
    ignores: [...TESTS, '**/*.{css,html,json}'],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', ...rule.globals],
    },
  };
});

export default defineConfig(
  globalIgnores(['dist', 'test-results', '.cache']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node, chrome: 'readonly' } },
    rules: { eqeqeq: ['error', 'smart'], 'no-eval': 'error', 'no-new-func': 'error' },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src/**/*.tsx'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  importRules,
);
