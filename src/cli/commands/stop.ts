import { note, warn } from '../output';
import { findSession } from '../session/locate';

export async function stop(dir?: string): Promise<void> {
  const session = await findSession(dir);
  if (!session) return note(`No browser is running for ${dir ?? 'this folder'}.`);
  warn((await session.stop()).warnings);
  note('✓ closed the browser');
}
