/** Node-RED's editor, over a few flows that run a greenhouse. */
import { randomUUID } from 'node:crypto';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachePath, npmInstall } from '../support/install';
import { freePort, startServer } from '../support/server';

const folder = fileURLToPath(new URL('.', import.meta.url));
const PROGRAM = cachePath('node-red/node_modules/node-red/red.js');

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

async function start(dataFolder) {
  const flowFile = join(dataFolder, 'flows.json');
  const sessionFile = join(dataFolder, '.sessions.json');
  copyFileSync(join(folder, 'flows.json'), flowFile);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/`;
  const token = randomUUID();
  const args = [PROGRAM, '--settings', join(folder, 'settings.cjs'), '--userDir', dataFolder, '--port', port];
  const { stop } = await startServer(process.execPath, args, { ready: url, env: { READER_TOKEN: token } });

  const api = (path) =>
    fetch(url + path, { headers: { authorization: `Bearer ${token}` } }).then((response) => response.json());
  return {
    url,
    stop,
    /** Every deployed flow and node. */
    deployed: () => readJson(flowFile),
    sessions: () => (existsSync(sessionFile) ? Object.keys(readJson(sessionFile)) : []),
    globalValue: async (key) => (await api(`context/global/${key}`)).msg,
  };
}

export const nodeRed = { folder, install: () => npmInstall('node-red', folder), start };
