import { execFileSync } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { print, shellWord } from './output';

test('text from a page cannot steer the terminal', () => {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  print('a\x1b[2Jb\r\x9b\n\tü');
  expect(write).toHaveBeenCalledWith('a\ufffd[2Jb\ufffd\ufffd\n\tü\n');
  write.mockRestore();
});

test.each(['plain/path', 'my app', `it's "$HOME" \`x\` *`])('a shell reads %s back as it was', (word) => {
  expect(execFileSync('sh', ['-c', `printf %s ${shellWord(word)}`], { encoding: 'utf8' })).toBe(word);
});
