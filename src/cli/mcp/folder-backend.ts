/** Serves an app folder or an IR file, in the browser that `sightkick browser` would start for it. */
import { inTurns } from '../../extension/folder/in-turns';
import { loadProject, type Built } from '../project/load';
import { resolveTarget, type ProjectPath } from '../project/target';
import { PathWatcher, SAVE_QUIET_MS } from '../project/watch';
import { layerIdOf, sessionKey } from '../session/address';
import { isRunning, sessionAt } from '../session/client';
import { startOnPage, startUrl, type BrowserFlags } from '../session/open';
import type { ServedLayer } from '../session/protocol';
import type { Host } from '../session/start';
import type { Backend } from './backend';

export async function folderBackend(
  target: ProjectPath,
  built: Built,
  flags: BrowserFlags,
): Promise<Backend> {
  const key = sessionKey(target.path);
  // A layer with nowhere to start is refused now, where the client shows why.
  if (!(await isRunning(key))) startUrl(flags, built.info);

  const inTurn = inTurns();
  let { ir, info } = built;
  let host: Host | undefined;
  let watcher: PathWatcher | undefined;
  let isClosed = false;

  /** A save with errors leaves the last good version in force. */
  async function reload(onChange: () => void): Promise<ServedLayer[]> {
    let timer: NodeJS.Timeout | undefined;
    watcher?.clear();
    watcher = new PathWatcher(() => {
      clearTimeout(timer);
      timer = setTimeout(onChange, SAVE_QUIET_MS);
    });
    const project = await loadProject(
      resolveTarget(target.path),
      (path) => isClosed || watcher!.add(path),
    ).catch(() => undefined);
    if (project?.ir) [ir, info] = [project.ir, project.info];
    return [{ id: layerIdOf(key), ir, info, origins: info.origins }];
  }

  return {
    running: async (signal) => ((await isRunning(key)) ? sessionAt(key, signal) : undefined),
    reach: (signal) =>
      inTurn(async () => {
        signal.throwIfAborted();
        if (!(await isRunning(key)))
          host = (await startOnPage(key, target, { ...flags, url: startUrl(flags, info) }))?.host;
        return sessionAt(key, signal);
      }),
    layersAtRest: (onChange) => inTurn(() => reload(onChange)),
    close() {
      isClosed = true;
      watcher?.clear();
      return inTurn(async () => host?.stop());
    },
  };
}
