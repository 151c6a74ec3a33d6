/** The top-level page that asks for access to a layer's folder on a panel's behalf. */
import { messageOf } from '../rpc';
import { linkNews, readLink, saveLink } from './links';

const params = new URLSearchParams(location.search);
const layerId = params.get('layerId')!;
const mode = params.get('mode') === 'readwrite' ? 'readwrite' : 'read';
const handles = (await readLink(layerId))?.handles ?? [];
const byId = (id: string): HTMLElement => document.getElementById(id)!;

async function allow(): Promise<void> {
  for (const handle of handles) {
    const answer = await handle.requestPermission({ mode });
    if (answer !== 'granted') throw new Error(`Access to ${handle.name} was not given.`);
  }
}

async function pick(): Promise<void> {
  const folder = await showDirectoryPicker({ mode });
  if (/^\.sight(kick|map)$/.test(folder.name))
    throw new Error(`Choose the folder that holds ${folder.name}.`);
  const isKnown = await handles[0]?.isSameEntry(folder);
  if (!isKnown) await saveLink({ layerId, handles: [folder], isForeign: true });
}

async function grant(ask: () => Promise<void>): Promise<void> {
  try {
    await ask();
    linkNews.postMessage(layerId);
    byId('outcome').textContent = 'Connected. Leave this tab open: the access ends when it closes.';
    const opener = (await chrome.tabs.getCurrent())?.openerTabId;
    if (opener !== undefined) await chrome.tabs.update(opener, { active: true });
  } catch (error) {
    byId('outcome').textContent = (error as Error).name === 'AbortError' ? '' : messageOf(error);
  }
}

const verb = mode === 'read' ? 'watch' : 'write your edits to';
byId('purpose').textContent =
  `Sightkick needs your permission to ${verb} the folder of “${params.get('name')}”.`;
byId('allow').textContent = `Allow access to ${handles.map(({ name }) => name).join(' and ')}`;
byId('allow').hidden = !handles.length;
byId('allow').addEventListener('click', () => grant(allow));
byId('pick').addEventListener('click', () => grant(pick));
