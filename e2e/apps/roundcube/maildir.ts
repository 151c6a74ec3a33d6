/** Writes the first mail of a Maildir, and reads back what is in it. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDERS = ['INBOX', 'Drafts', 'Sent', 'Trash', 'Projects'];

const MAIL = [
  ['INBOX', 'grace', 'Invoice 1041', 'The total is 320 pounds.'],
  ['INBOX', 'grace', 'Invoice 1042', 'The total is 75 pounds.'],
  ['INBOX', 'linus', 'Lunch on Friday', 'Shall we try the fish market?'],
  ['INBOX', 'linus', 'Pier survey', 'Two piles need replacing.'],
  ['INBOX', 'offers', 'Win a cruise', 'Reply to claim it.'],
  ['INBOX', 'news', 'Newsletter for March', 'The regatta is back.'],
  ['INBOX', 'news', 'Newsletter for April', 'The lighthouse is open.'],
  ['Projects', 'grace', 'Slipway plans', 'The drawings are ready.'],
];

const pathOf = (maildir, folder, ...parts) => join(maildir, folder === 'INBOX' ? '' : `.${folder}`, ...parts);

export function seedMaildir(maildir) {
  for (const folder of FOLDERS) {
    for (const part of ['cur', 'new', 'tmp']) mkdirSync(pathOf(maildir, folder, part), { recursive: true });
  }
  writeFileSync(join(maildir, 'subscriptions'), `${FOLDERS.join('\n')}\n`);
  MAIL.forEach(([folder, sender, subject, body], index) => {
    const date = new Date(Date.UTC(2024, 2, index + 1));
    const headers = [
      `From: ${sender}@example.test`,
      'To: ada@example.test',
      `Subject: ${subject}`,
      `Date: ${date.toUTCString()}`,
      `Message-ID: <${index}@example.test>`,
    ];
    const file = pathOf(maildir, folder, 'cur', `${date.getTime() / 1000}.seed:2,`);
    writeFileSync(file, `${headers.join('\n')}\n\n${body}\n`);
  });
}

/** `flags` are Maildir's letters: `S` for seen, `F` for flagged, `R` for replied to. */
export const readFolder = (maildir, folder) =>
  ['cur', 'new'].flatMap((part) =>
    readdirSync(pathOf(maildir, folder, part)).map((name) => {
      const text = readFileSync(pathOf(maildir, folder, part, name), 'utf8');
      return { subject: /^Subject: (.*)/m.exec(text)?.[1], flags: name.split(':2,')[1] ?? '', text };
    }),
  );
