/** The commands that look at a page, and write a layer for it. */
import { existsSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { freeName } from '../../authoring/words';
import { valuesFromEnvironment, webUrl } from '../arguments';
import { attach, attachedPage, AUTHOR_ID, type AttachFlags } from '../attach/session';
import { startLayer } from '../author/init';
import { mapRefs } from '../author/map';
import { readSteps } from '../author/step-words';
import { mapText, matchesText, reportText, snapshotText, trialText } from '../author/texts';
import { tryOut } from '../author/trial';
import { Workbench } from '../author/workbench';
import { anywhere } from '../local-files';
import { open as openPlace } from '../mcp/open-tool';
import { note, shellWord, writeFile } from '../output';
import { enclosingApp, resolveTarget, type ProjectPath } from '../project/target';
import { findSession } from '../session/locate';
import type { BrowserFlags } from '../session/open';
import { answer, type JsonFlag } from './answer';
import { ensureBrowser } from './browser';
import { callSettings, type CallFlags } from './call';

type Flags = AttachFlags & JsonFlag & { dir?: string };

function folderOf({ dir = enclosingApp() }: Flags): ProjectPath | undefined {
  return dir === undefined ? undefined : resolveTarget(dir);
}

async function benchFor(command: string, flags: Flags): Promise<Workbench> {
  if (flags.attach) return Workbench.on(await attach(command, flags, AUTHOR_ID), folderOf(flags), true);
  const session = await findSession(flags.dir);
  if (!session) throw new Error('no browser is running. Start one with: sightkick open');
  return Workbench.on(session, (await session.describe()).target);
}

export const init = (dir: string, flags: Flags & { url?: string }): Promise<void> =>
  answer(flags, async () => {
    const url = flags.url ?? (flags.attach ? (await attachedPage(flags)).url : undefined);
    if (!url) throw new InvalidArgumentError('name a page of the app with --url');
    const { path, kind } = resolveTarget(dir);
    if (kind === 'file') throw new Error(`${dir} is a file, and not a folder`);
    const started = await startLayer(path, url);
    const next = `sightkick ${flags.attach ? 'snapshot --attach' : 'open'}${dir === '.' ? '' : ` --dir ${shellWord(dir)}`}`;
    const lines = [
      ...started.created.map((file) => `created ${file}`),
      ...started.kept.map((folder) => `kept ${folder}/ as it was`),
    ];
    return { data: started, text: [...lines, `Next: ${next}`].join('\n') };
  });

function placeOf(place: string): { url: string } | { view: string } {
  if (place.startsWith('/')) return { url: place };
  return /^(\w+:|localhost\b|127\.|\[)/.test(place) ? { url: webUrl(place) } : { view: place };
}

export const open = (
  given: string | undefined,
  flags: Flags & BrowserFlags & { quiet?: boolean },
): Promise<void> =>
  answer(flags, async () => {
    if (given !== undefined && flags.url) throw new InvalidArgumentError('give the URL once, with no --url');
    const place = given === undefined ? undefined : placeOf(given);
    if (!flags.attach) {
      const folder = folderOf(flags) ?? (await (await findSession())?.describe())?.target;
      if (!folder) throw new Error('this is no app folder. Start one with: sightkick init --url URL');
      // As with `browser --url`, whoever names a site for a folder's browser chooses it.
      const url = place && 'url' in place && URL.canParse(place.url) ? place.url : flags.url;
      await ensureBrowser(folder, { ...flags, url }, !place || Boolean(url));
      flags = { ...flags, dir: folder.path };
      if (url) given = undefined;
    } else if (!place) {
      throw new InvalidArgumentError('name a URL or a view');
    }
    const bench = await benchFor('open', flags);
    if (given !== undefined) {
      const { session } = bench;
      const [page, layers] = await Promise.all([session.page({ opensTab: true }), session.layers()]);
      const { ok, message, url } = await openPlace(session, layers, page, place!);
      if (!ok) throw new Error(`${message}${url ? `: ${url}` : ''}`);
    }
    const snapshot = { ...(await bench.snapshot()), ...(flags.quiet && { outline: '', nodes: [] }) };
    return { data: snapshot, text: snapshotText(snapshot).trimEnd() };
  });

export const snapshot = ({ ref, all, ...flags }: Flags & { ref?: string; all?: boolean }): Promise<void> =>
  answer(flags, async () => {
    const data = await (await benchFor('snapshot', flags)).snapshot({ ref, all });
    return { data, text: snapshotText(data) };
  });

export const screenshot = (flags: Flags & { out?: string }): Promise<void> =>
  answer(flags, async () => {
    const { png, covered } = await (await benchFor('screenshot', flags)).screenshot();
    const path = flags.out ?? `${freeName('screenshot', (name) => existsSync(`${name}.png`), '-')}.png`;
    writeFile(path, png);
    if (covered && !flags.json) note('✓ private parts are covered');
    return { data: { path, covered }, text: path };
  });

export const query = (text: string, flags: Flags & { all?: boolean }): Promise<void> =>
  answer(flags, async () => {
    const data = await (await benchFor('query', flags)).query(text);
    return { data, text: matchesText(data, flags.all), ok: data.matches > 0 };
  });

export const map = (refs: string[], flags: Flags & { name?: string; alone?: boolean }): Promise<void> =>
  answer(flags, async () => {
    const { name } = flags;
    if (name !== undefined && (refs.length > 1 || refs[0]!.includes('=')))
      throw new InvalidArgumentError('--name names one ref. To name several, write each as a12=Name');
    const data = await mapRefs(
      await benchFor('map', flags),
      name === undefined ? refs : [`${refs[0]}=${name}`],
      flags,
    );
    return { data, text: mapText(data) };
  });

export const tryCommand = (steps: string[], flags: Flags & CallFlags & { map?: boolean }): Promise<void> =>
  answer(flags, async () => {
    const written = readSteps(steps);
    const bound = valuesFromEnvironment(flags.paramEnv ?? [], process.env);
    const options = { ...callSettings(flags), map: flags.map, bound, access: anywhere };
    const data = await tryOut(await benchFor('try', flags), written, options);
    return { data, text: trialText(data), ok: data.envelope.ok };
  });

export const check = (tool: string | undefined, flags: Flags): Promise<void> =>
  answer(flags, async () => {
    const data = await (await benchFor('check', flags)).check({ tool });
    return { data, text: reportText(data), ok: !data.findings.some(({ isProblem }) => isProblem) };
  });
