import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SKILL_NAME, skillText } from '../author/skill';
import { writeFile } from '../output';
import { answer, type JsonFlag } from './answer';

const USUAL_FOLDERS = ['.claude/skills', '.agents/skills'];

/** The last line tells a copy that may be replaced from one that someone has edited. */
const sealed = (text: string): string =>
  `${text}\n<!-- sightkick ${createHash('sha256').update(text).digest('hex').slice(0, 12)} -->\n`;

function isEdited(path: string): boolean {
  if (!existsSync(path)) return false;
  const text = readFileSync(path, 'utf8')
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n');
  return sealed(text.slice(0, text.lastIndexOf('\n<!-- sightkick '))) !== text;
}

export const install = (
  dir: string | undefined,
  flags: JsonFlag & { force?: boolean; attach?: boolean },
): Promise<void> =>
  answer(flags, async () => {
    const paths = (dir === undefined ? USUAL_FOLDERS : [dir]).map((folder) =>
      join(folder, SKILL_NAME, 'SKILL.md'),
    );
    const edited = !flags.force && paths.find(isEdited);
    if (edited)
      throw new Error(`${edited} has been edited, so nothing was written. Add --force to replace it`);
    for (const path of paths) writeFile(path, sealed(skillText(flags.attach)));
    return { data: { written: paths }, text: paths.join('\n') };
  });
