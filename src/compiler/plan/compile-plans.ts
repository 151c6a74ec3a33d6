/** Reads every plan of a layer, and checks it against the tools. */
import type { IR } from '../../ir/types';
import { among, quote, Report } from '../diagnostics/report';
import { PLAN_KEYS, STEP_KEYS } from '../format/plan';
import { LIMITS } from '../limits';
import { compareBytes, isPlanPath, PLAN_FOLDER, planNameOf } from '../paths';
import { fileSizeFault } from '../size';
import { SourceFile } from '../source';
import type { Diagnostic, SourceFiles } from '../types';
import { isRecord, readDocument, type JsonNode } from './document';
import { hideSecrets } from './hide-secrets';
import type { Plan, Plans } from './model';
import type { Earlier } from './references';
import { StepReader } from './steps';

const VERSION = 1;

const isInner = (path: string): boolean => path.startsWith(`${PLAN_FOLDER}/`);

function hasKnownVersion(root: JsonNode): boolean {
  const version = root.get('version');
  if (!version || String(version.value) === String(VERSION)) return true;
  return version.refuse('plan.version', `this release runs only plans of version ${VERSION}`) ?? false;
}

class PlanCompiler {
  readonly diagnostics: Diagnostic[] = [];
  readonly #plans = new Map<string, Plan>();
  readonly #byName: Map<string, string[]>;
  /** The plans that are being read, each waiting for the next. */
  readonly #waiting: string[] = [];

  constructor(
    private readonly files: SourceFiles,
    paths: string[],
    private readonly ir?: IR,
  ) {
    this.#byName = new Map();
    for (const path of paths)
      this.#byName.set(planNameOf(path), [...this.#pathsNamed(planNameOf(path)), path]);
  }

  planAt(path: string): Plan {
    const known = this.#plans.get(path);
    if (known) return known;
    const name = planNameOf(path);
    const plan: Plan = {
      file: path,
      name,
      title: name,
      before: [],
      steps: [],
      writtenSecrets: [],
      isBroken: false,
    };
    const file = new SourceFile(path, this.files[path]);
    const report = new Report();
    const isTooLarge = report.escalate(fileSizeFault(path, file.text.length, LIMITS.fileBytes));
    const root = isTooLarge ? undefined : readDocument(file, report);
    this.#waiting.push(path);
    if (root?.must(isRecord(root.value), 'an object with "steps"') && hasKnownVersion(root))
      this.#read(root, plan);
    this.#waiting.pop();
    plan.isBroken = report.failures > 0 || plan.before.some(({ isBroken }) => isBroken);
    this.diagnostics.push(...hideSecrets(report.diagnostics(), file, plan.writtenSecrets, this.ir));
    this.#plans.set(path, plan);
    return plan;
  }

  #pathsNamed(name: string): string[] {
    return this.#byName.get(name) ?? [];
  }

  #read(root: JsonNode, plan: Plan): void {
    const { report } = root;
    root.noteUnknownKeys(
      Object.keys(PLAN_KEYS),
      'plan',
      ({ name }) => Object.hasOwn(STEP_KEYS, name) && name !== 'id',
    );
    const scenario = root.get('scenario');
    if (scenario?.isObject()) plan.title = scenario.get('name')?.text() || plan.title;

    const shared = (root.get('before')?.items() ?? []).flatMap((node) => this.#sharedPlan(node, plan) ?? []);
    plan.before = [...new Set(shared.flatMap((one) => [...one.before, one]))];
    const earlier: Earlier = new Map();
    for (const { id, tool } of plan.before.flatMap(({ steps }) => steps))
      if (id)
        earlier.set(
          id,
          this.ir?.tools.find(({ name }) => name === tool),
        );

    const reader = new StepReader(this.ir, earlier);
    const steps = root.get('steps');
    if (steps?.must(Array.isArray(steps.value), 'a list'))
      plan.steps = steps.items().flatMap((node) => reader.read(node) ?? []);
    plan.writtenSecrets = reader.writtenSecrets;
    if (!report.failures && !plan.steps.some(({ tool }) => tool)) {
      const lack = plan.steps.length ? 'no step of this plan calls a tool' : 'this plan has no steps';
      (steps ?? root).refuseKey('plan.steps', `${lack}, so it would check nothing`);
    }
  }

  /** Of two plans with one name, it is the one in the same place. */
  #sharedPlan(node: JsonNode, user: Plan): Plan | undefined {
    const name = node.text()?.normalize();
    if (name === undefined) return undefined;
    const paths = this.#pathsNamed(name);
    const path = paths.find((one) => isInner(one) === isInner(user.file)) ?? paths[0];
    const advice = among(name, () => this.#byName.keys());
    if (!path) return node.refuse('plan.before', `there is no plan ${quote(name)}`, advice);
    if (this.#waiting.includes(path))
      return node.refuse('plan.before', `${quote(name)} would run before itself`);
    if (this.#waiting.length >= LIMITS.nesting)
      return node.refuse(
        'limit.exceeded',
        `plans wait for each other more than ${LIMITS.nesting} levels deep`,
      );
    return this.planAt(path);
  }
}

/** `others` are files outside the two folders for plans that are plans all the same. */
export function compilePlans(files: SourceFiles, ir?: IR, others: string[] = []): Plans {
  const paths = [...new Set([...Object.keys(files).filter(isPlanPath).sort(compareBytes), ...others])];
  const compiler = new PlanCompiler(files, paths, ir);
  const plans = paths.map((path) => compiler.planAt(path));
  return { plans, diagnostics: compiler.diagnostics.sort((a, b) => compareBytes(a.file, b.file)) };
}
