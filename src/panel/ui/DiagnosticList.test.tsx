import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { DiagnosticList } from './DiagnosticList';

test('an error is not lost behind more warnings than the list shows', () => {
  const warning = {
    severity: 'warning',
    message: 'unused',
    file: 'a.yaml',
    line: 1,
    column: 1,
    sourceLine: '',
  };
  const diagnostics = [...Array(150).fill(warning), { ...warning, severity: 'error', message: 'broken' }];
  expect(renderToStaticMarkup(<DiagnosticList diagnostics={diagnostics} />)).toMatch(
    /broken.*unused.*and 51 more/,
  );
});
