/** Which plans a command line means, and whether they can be run. */
import { existsSync, statSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { decodeFile } from '../../compiler/decode';
import { suggest } from '../../compiler/diagnostics/suggest';
import {
  isPlanName,
  LAYER_FOLDER,
  OUTER_PLAN_FOLDER,
  PLAN_FOLDER,
  PLAN_SUFFIX,
  planNameOf,
} from '../../compiler/paths';
import { compilePlans } from '../../compiler/plan/compile-plans';
import type { Plan } from '../../compiler/plan/model';
import type { Diagnostic } from '../../compiler/types';
import { openFile } from '../project/folder-reader';
import type { Built } from '../project/load';
import { enclosingApp, resolveTarget, type ProjectPath } from '../project/target';

export interface Suite {
  all: Plan[];
  chosen: Plan[];
  /** Of the chosen plans and those before them, and of the chosen files that could not be read. */
  diagnostics: Diagnostic[];
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** The first word is the folder, unless it can be a plan of an app that is around. */
export function splitWords(words: string[]): { target: ProjectPath; wanted: string[] } {
  const [first, ...rest] = words;
  const isThere = first !== undefined && existsSync(first);
  const path = isThere ? resolveTarget(first).path : undefined;
  const isLayer = path && (isFile(path) ? !isPlanName(path) : existsSync(resolve(path, LAYER_FOLDER)));
  const app = isLayer ? undefined : ((path && enclosingApp(dirname(path))) ?? enclosingApp());
  if (app) return { target: resolveTarget(app), wanted: words };
  if (first === undefined) throw new Error(`this folder is in no app with a ${LAYER_FOLDER}/. Name one`);
  return { target: resolveTarget(first), wanted: rest };
}

/** A file or a folder, as a path from the app folder. */
function pathOf(word: string, app: string): string | undefined {
  const found = [resolve(word), resolve(app, word)].find((path) => existsSync(path));
  return found && relative(app, resolveTarget(found).path).replaceAll(sep, '/');
}

const nameIn = (word: string): string => word.normalize().replace(PLAN_SUFFIX, '');

const isAtOrIn = (file: string, path: string | undefined): boolean =>
  file === path || path === '' || file.startsWith(`${path}/`);

export async function loadSuite(target: ProjectPath, built: Built, wanted: string[]): Promise<Suite> {
  const app = target.path;
  const files = { ...built.source?.files };
  // A file that may be a plan and cannot be read is no reason to pass.
  const unread = (built.unreadPlans ?? []).map((one): Diagnostic =>
    one.code === 'plan.foreign' ? one : { ...one, severity: 'error' },
  );
  const paths = wanted.map((word) => pathOf(word, app));
  const others = paths.filter(
    (path): path is string =>
      Boolean(path?.endsWith('.json')) &&
      isFile(resolve(app, path!)) &&
      !unread.some(({ file }) => file === path),
  );
  for (const path of others.filter((one) => !Object.hasOwn(files, one))) {
    const { text, diagnostics } = await decodeFile(await openFile(resolve(app, path)), path);
    if (text !== undefined) files[path] = text;
    unread.push(...diagnostics.map((one) => ({ ...one, sourceLine: '' })));
  }
  const { plans: all, diagnostics } = compilePlans(
    files,
    built.ir,
    others.filter((path) => Object.hasOwn(files, path)),
  );

  const means = (at: number, file: string): boolean =>
    isAtOrIn(planNameOf(file), nameIn(wanted[at]!)) || isAtOrIn(file, paths[at]);
  const names = [...new Set(all.map(({ name }) => name))];
  const picked = wanted.flatMap((word, at) => {
    const found = all.filter(({ file }) => means(at, file));
    if (found.length || unread.some(({ file }) => means(at, file))) return found;
    const { suggestion, candidates } = suggest(nameIn(word), names);
    const advice = suggestion
      ? `did you mean ${suggestion}?`
      : `there are: ${candidates.join(', ') || 'none'}`;
    throw new Error(`there is no plan ${JSON.stringify(word)}; ${advice}`);
  });
  const chosen = wanted.length ? [...new Set(picked)] : all;
  const used = new Set(chosen.flatMap((plan) => [...plan.before, plan]).map(({ file }) => file));
  const isMeant = ({ file }: Diagnostic): boolean =>
    !wanted.length || wanted.some((_, at) => means(at, file));
  return {
    all,
    chosen,
    diagnostics: [...unread.filter(isMeant), ...diagnostics.filter(({ file }) => used.has(file))],
  };
}

export const NO_PLANS = `there is no plan to run. Plans are ${PLAN_FOLDER}/*${PLAN_SUFFIX} and ${OUTER_PLAN_FOLDER}/*${PLAN_SUFFIX}`;
