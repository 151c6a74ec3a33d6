import { resolve } from 'node:path';
import { serializeIr } from '../../compiler/serialize';
import type { Diagnostic } from '../../compiler/types';
import { messageOf } from '../../extension/rpc';
import { note, printJson, writeFile } from '../output';
import { folderReader } from '../project/folder-reader';
import {
  buildFailure,
  errorsIn,
  loadProject,
  located,
  printDiagnostics,
  type Project,
} from '../project/load';
import { resolveTarget, type ProjectPath } from '../project/target';

interface Flags {
  out?: string;
  verify?: boolean;
  plans: boolean;
  json?: boolean;
}

async function verification(target: ProjectPath, { ir, source }: Project): Promise<Diagnostic[]> {
  if (!ir) return [];
  if (!source) throw new Error('--verify needs an app folder, since the snapshots are in its corpus');
  const { verifyLayer } = await import('../verify/verify');
  return verifyLayer(source.compilation, source.files, folderReader(target.path));
}

/** Another tool's file in `plans/` is no news to a build. */
const planDiagnostics = ({ source, unreadPlans = [] }: Project): Diagnostic[] => [
  ...unreadPlans.filter(({ code }) => code !== 'plan.foreign'),
  ...(source?.compilation.plans().diagnostics ?? []),
];

function checkIsNotSource(out: string, target: ProjectPath, { source }: Project): void {
  const { path } = resolveTarget(out);
  if (
    Object.keys(source?.files ?? {}).some((file) => resolveTarget(resolve(target.path, file)).path === path)
  ) {
    throw new Error(`${out} is one of the layer's own files, and is not written over`);
  }
}

async function run(dir: string, { out, verify, plans, json }: Flags): Promise<void> {
  const target = resolveTarget(dir);
  const project = await loadProject(target);
  const ofPlans = plans ? planDiagnostics(project) : [];
  const ir = errorsIn(ofPlans).length ? undefined : project.ir;
  const diagnostics = [
    ...project.diagnostics,
    ...ofPlans,
    ...(verify ? await verification(target, project) : []),
  ];
  if (!json) printDiagnostics(target, diagnostics);

  if (!ir) {
    note(
      `✗ ${buildFailure(diagnostics)}${project.ir ? ', all in plans. --no-plans builds without them' : ''}`,
    );
    process.exitCode = 1;
  } else if (out) {
    checkIsNotSource(out, target, project);
    writeFile(out, serializeIr(ir));
    note(`✓ wrote ${ir.tools.length} tool(s) to ${out}`);
  } else if (!json) {
    process.stdout.write(serializeIr(ir));
  }
  if (json)
    printJson({ ok: Boolean(ir), diagnostics: located(target, diagnostics), ir: out ? undefined : ir });
}

export async function build(dir: string, flags: Flags): Promise<void> {
  await run(dir, flags).catch((error: unknown) => {
    if (flags.json) printJson({ ok: false, error: messageOf(error), diagnostics: [] });
    throw error;
  });
}
