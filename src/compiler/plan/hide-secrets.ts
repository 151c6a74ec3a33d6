/** A diagnostic quotes its line, which in a plan may hold a secret that should not be there. */
import { isSecretName, secretParams } from '../../ir/secrets';
import type { IR } from '../../ir/types';
import { suggest } from '../diagnostics/suggest';
import { SourceFile } from '../source';
import type { Diagnostic } from '../types';
import { placeholdersIn } from './placeholders';

/** It goes by the text, since the file may not be JSON. */
const KEY = /(?<![\w.-])([\w.-]+)(?:["']?\s*[:=]|["'](?=\s*["'\w]))\s*/g;
const VALUE = /"(?:[^"\\\n]|\\.)*"?[^,}\n]*|\[[^\]]*|[^,{}\n]*/y;

const dots = (text: string): string => text.replace(/[^\r\n]/g, '•');

/** Each secret becomes as many dots, so that every column stays. */
export function hideSecrets(
  diagnostics: Diagnostic[],
  file: SourceFile,
  written: string[],
  ir?: IR,
): Diagnostic[] {
  if (!diagnostics.length) return diagnostics;
  const names = [...new Set(ir?.tools.flatMap(secretParams))];
  const isSecret = (key: string): boolean =>
    isSecretName(key) || names.includes(key) || suggest(key, names).suggestion !== undefined;
  let [text, done] = ['', 0];
  for (const { 0: key, 1: name, index } of file.text.matchAll(KEY)) {
    if (index < done || !isSecret(name!)) continue;
    const start = (VALUE.lastIndex = index + key.length);
    const [value] = VALUE.exec(file.text)!;
    if (placeholdersIn(value).length) continue;
    text += file.text.slice(done, start) + dots(value);
    done = start + value.length;
  }
  text += file.text.slice(done);
  for (const secret of new Set(written.map((one) => JSON.stringify(one).slice(1, -1))))
    text = text.replaceAll(secret, dots);
  const hidden = new SourceFile(file.path, text);
  return diagnostics.map((one) => ({ ...one, sourceLine: hidden.lineAt(one.offset).text }));
}
