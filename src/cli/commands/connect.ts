import { isConnected } from '../attach/find-profile';
import { forgetProfiles, readProfiles, relayKey } from '../attach/profiles';
import { register, unregister } from '../attach/registration';
import { note } from '../output';
import { packagePath } from '../paths';
import { ask } from '../session/client';

interface Flags {
  remove?: boolean;
  id?: string[];
  profile?: string;
}

async function disconnect(): Promise<void> {
  unregister();
  const request = { command: 'stop', args: [], client: { id: 'remove', name: 'sightkick connect' } };
  // A relay ends without answering.
  await Promise.allSettled(readProfiles().map(({ name }) => ask(relayKey(name), request)));
  forgetProfiles();
  note('✓ no browser can reach the command line now');
}

export async function connect({ remove, id = [], profile }: Flags): Promise<void> {
  if (remove) return disconnect();
  register(id, profile ? [profile] : []);
  note('✓ Chrome, Chromium, Edge and Brave can now reach the command line');
  const connected: string[] = [];
  for (const known of readProfiles()) if (await isConnected(known)) connected.push(known.name);
  if (connected.length) return note(`Connected: ${connected.join(', ')}`);
  note(`Next, turn on "Let agents connect" in the extension's popup, or open the popup if it is on.
If the browser lacks the extension, load it unpacked from ${packagePath('dist/extension')}`);
}
