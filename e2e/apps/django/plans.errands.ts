import { test as base } from '@playwright/test';
import { expect, startedFixture } from '../support/errands';
import { createUser } from '../support/interfaces';
import { django } from './app';

const PASSWORD = 'quiet-please';

const test = base.extend({ app: startedFixture(django) });

test('django plans', async ({ app }, { project }) => {
  test.skip(project.name !== 'cli', 'Only the command line runs plans.');
  const box = createUser();
  try {
    const flags = ['--url', app.url, '--repeat', '2', '--param-env', 'password=WORD', '--results', 'results'];
    const { code, stdout, stderr } = await box.start('sightkick', ['test', django.folder, ...flags], {
      env: { WORD: PASSWORD },
    }).done;
    expect(stdout, stderr).toContain('✓ 6 passed');
    expect(code).toBe(0);
    expect(
      app.column("SELECT DISTINCT code FROM library_book WHERE title = 'Notes on ' || code"),
    ).toHaveLength(2);
    // Each run that signs in had no cookie of an earlier one.
    expect(app.sessions()).toHaveLength(4);
    expect(box.filesHolding(PASSWORD)).toEqual([]);
  } finally {
    box.remove();
  }
});
