import { readFileSync } from 'node:fs';
import { note, writeFile } from '../output';
import { packagePath } from '../paths';

export function runtime({ out }: { out?: string }): void {
  const script = readFileSync(packagePath('dist/sightkick-runtime.js'), 'utf8');
  if (!out) return void process.stdout.write(script);
  writeFile(out, script);
  note(`✓ wrote the runtime to ${out}`);
}
