import { literalPath } from '../../ir/route';
import { isAction, stepParams } from '../../ir/steps';
import { soleParam } from '../../ir/template';
import type { Step, StepOf } from '../../ir/types';
import { DEFAULT_TIMEOUT_MS } from '../../ir/vocabulary';
import type { View } from '../corpus/model';
import { among, quote } from '../diagnostics/report';
import { STEP_BODIES, type StepEntry } from '../format/steps';
import type { ValueOf } from '../format/shape';
import { keySpan, spanIn, type Text } from '../yaml/nodes';
import { compileIf, compileMore } from './alternatives';
import type { ToolContext } from './context';
import { checkKey } from './key';
import { compileLoop } from './loop';

type Op = keyof typeof STEP_BODIES;
type Body<Of extends Op> = ValueOf<(typeof STEP_BODIES)[Of]>;

const OPS = Object.keys(STEP_BODIES) as Op[];
const WAIT_TARGETS = ['query', 'view', 'signal'] as const;

/** Words that other tools use for our ops. */
const SYNONYMS = new Map([
  ['type', 'fill'],
  ['select', 'choose'],
  ['dblclick', 'click'],
  ['attach', 'upload'],
  ['foreach', 'for_each'],
  ['press', 'keypress'],
  ['wait', 'wait_for'],
  ['open', 'goto'],
]);

/** A step is whole only if no error was reported for it. */
type Draft = Pick<Step, 'op'> & { [Key in keyof Step]?: Step[Key] };
type Aim = Pick<StepOf<'waitFor'>, 'query' | 'view' | 'route' | 'target'>;

const onView = (view: View | undefined): Aim | undefined =>
  view && { view: view.name.value, route: view.route, target: view.name.value };

const onQuery = (text: Text | undefined, context: ToolContext): Aim => ({
  query: context.query(text, 'step').query,
  target: text?.value,
});

function onSignal(name: Text, context: ToolContext): Aim | undefined {
  const { resolver, report } = context;
  const { signals, lost } = resolver.corpus;
  const signal = signals.get(name.value);
  if (!signal && !report.escalate(lost.faultOf(name.value))) {
    report.error(
      'compile.signal-unknown',
      spanIn(name),
      `unknown signal ${quote(name.value)}`,
      among(name.value, () => signals.keys()),
    );
  }
  report.escalate(signal?.fault);
  if (!signal?.component) return onView(signal?.view);
  const locators = resolver.locators(signal.component, () => name);
  return { query: { parts: [{ locators }] }, target: signal.component.name };
}

/** Why a `goto` URL must not be loaded. */
export function urlProblem(url: string): string | undefined {
  // eslint-disable-next-line no-control-regex -- browsers skip these characters when they read a scheme
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(url.replace(/[\x00-\x20]/g, ''))?.[1];
  return scheme && !/^https?$/i.test(scheme)
    ? `goto loads only http(s) and relative URLs, not "${scheme}:"`
    : undefined;
}

const COMPILERS: { [Of in Op]: (body: Body<Of>, context: ToolContext) => Draft } = {
  click: ({ query, count, button, keys }, context) => ({
    op: 'click',
    ...onQuery(query, context),
    count,
    button: button?.value,
    keys: keys?.map(({ value }) => value),
  }),

  hover: ({ query }, context) => ({ op: 'hover', ...onQuery(query, context) }),

  drag: ({ query, to }, context) => ({
    op: 'drag',
    ...onQuery(query, context),
    to: { query: context.query(to, 'to').query!, target: to?.value },
  }),

  upload({ query, file }, context) {
    const name = soleParam(file?.value);
    const source = name && context.sourceOf(name);
    if (file && (!name || (source && source.param.type?.value !== 'file'))) {
      const message =
        'file must be one placeholder, for a param of type: file; a layer cannot name a local file';
      context.report.error('compile.param-kind', spanIn(file), message);
    }
    return { op: 'upload', ...onQuery(query, context), value: context.template(file, true) };
  },

  choose({ query, value, faults, node }, context) {
    const aim = onQuery(query, context);
    if (Array.isArray(value))
      return { op: 'choose', ...aim, values: value.map((one) => context.template(one)!) };
    if (!value && !context.report.escalate(faults?.get('value')))
      context.report.error('compile.step', keySpan(node, 'value'), 'this choose has no value');
    return { op: 'choose', ...aim, value: context.template(value, Boolean(soleParam(value?.value))) };
  },

  for_each: ({ in: list }, context) => ({
    op: 'forEach',
    value: context.template(list, true),
    target: soleParam(list?.value),
  }),

  fill({ query, value }, context) {
    if (value?.plain && /^[‘“].*[’”]$/.test(value.value)) {
      context.report.warn(
        'compile.quotes',
        value,
        'curly quotes mean nothing to YAML, so they are typed into the field',
      );
    }
    return { op: 'fill', ...onQuery(query, context), value: context.template(value) || undefined };
  },

  keypress({ key }, { report }) {
    if (key) checkKey(key, report);
    return { op: 'keypress', key: key?.value, target: key?.value };
  },

  goto({ url }, context) {
    const problem = url && urlProblem(url.value);
    if (problem) context.report.error('compile.goto', spanIn(url), problem);
    const view = url && context.resolver.corpus.viewAt(url.value);
    return { op: 'goto', url: context.template(url), target: view?.name.value ?? url?.value };
  },

  navigate({ view: name }, { resolver, report }) {
    const view = name && resolver.view(name, 'compile.nav');
    if (view && !view.fault && literalPath(view.route) === undefined) {
      const message = `the route ${quote(view.route)} names no single address, so this fails unless the page is already there; use goto`;
      report.warn('compile.nav', spanIn(name), message);
    }
    return { op: 'navigate', ...onView(view) };
  },

  wait_for(body, context) {
    const { resolver, report } = context;
    const { query, view, signal, state, faults, node } = body;
    const given = WAIT_TARGETS.filter((key) => body[key]?.value);
    if (given.length !== 1) {
      const isExplained = !given.length && WAIT_TARGETS.some((key) => report.escalate(faults?.get(key)));
      const message = 'wait_for needs exactly one of query, view and signal';
      if (!isExplained) report.error('compile.wait-for-shape', keySpan(node, given[1]), message);
      return { op: 'waitFor' };
    }
    if (body.more && (!query || state?.value === 'gone'))
      report.error('compile.more', keySpan(node, 'more'), 'more needs a query whose match it can bring');
    const target = {
      query: () => onQuery(query, context),
      view: () => onView(resolver.view(view!, 'compile.wait-for-view')),
      signal: () => onSignal(signal!, context),
    }[given[0]!]();
    if (state && target?.view) {
      report.error(
        'compile.wait-for-shape',
        keySpan(node, 'state'),
        'state applies to elements, not to a view',
      );
    }
    return { op: 'waitFor', ...target, state: state?.value };
  },
};

/** The step's one op. Whatever else stands beside it is reported. */
function opOf({ node }: StepEntry, { report }: ToolContext): Op | undefined {
  const keys = node.entries.map(({ key }) => key);
  const op = keys.find(({ value }) => OPS.includes(value as Op));
  const extra = keys.find((key) => key !== op);
  if (!op) {
    const advice = extra && { ...among(extra.value, () => OPS), suggestion: SYNONYMS.get(extra.value) };
    report.error('compile.step', extra ?? node, `unrecognized step op ${quote(extra?.value ?? '')}`, advice);
  } else if (extra) {
    const fix = OPS.includes(extra.value as Op)
      ? 'start a new step with "- "'
      : `indent it under ${quote(op.value)}`;
    report.error(
      'compile.step',
      extra,
      `a step is a single-key mapping, but ${quote(extra.value)} stands beside ${quote(op.value)}; ${fix}`,
    );
  }
  return op?.value as Op | undefined;
}

/** Every wait has a timeout in the IR, so one that is written and equals the default is marked as the author's. */
const waitTimeout = (written?: number): Pick<StepOf<'waitFor'>, 'timeoutMs' | 'ownTimeout'> => ({
  timeoutMs: written || DEFAULT_TIMEOUT_MS,
  ownTimeout: written === DEFAULT_TIMEOUT_MS || undefined,
});

/** What makes the wait of a `then` be skipped when its step is. */
function skippedWith(step: Step, context: ToolContext): Pick<Step, 'when' | 'needs'> {
  const isOptional = (name: string): boolean => {
    const param = context.params.get(name);
    return Boolean(param && !param.required && !param.default);
  };
  const params = [...new Set(stepParams(step))];
  const optional = params.filter(isOptional);
  if (step.when || !optional.length) return { when: step.when };
  if (step.op !== 'goto' || params.length === 1) return { needs: optional };
  return optional.length < params.length ? {} : { when: optional.map((name) => `{{${name}}}`).join('') };
}

/** The IR steps of one written step: itself, the steps of its loop, and the wait that its `then` asks for. */
function compileStep(entry: StepEntry, context: ToolContext): Step[] {
  const op = opOf(entry, context);
  const body = op && (entry[op] as Body<'click'> | undefined);
  if (!op || !body) return [];
  const at = keySpan(entry.node, op);
  const step = COMPILERS[op](body, context) as Step;
  if (isAction(step) && context.entry.mode?.value === 'api') {
    context.report.error(
      'compile.api-step',
      at,
      `a tool with mode: api only waits and reads, so it cannot ${op}`,
    );
  }
  step.when = context.template(body.when, true) || undefined;
  Object.assign(
    step,
    step.op === 'waitFor' ? waitTimeout(body.timeout_ms) : { timeoutMs: body.timeout_ms || undefined },
  );
  step.dialog = body.dialog?.value;
  step.opens = body.opens?.value;
  step.if = body.if && compileIf(body.if, context);
  step.more = body.more && compileMore(body.more, context);
  context.stepSpans.push(at);
  const { for_each: loop } = entry;
  const inner =
    op === 'for_each' ? compileLoop(loop!, context, () => compileSteps(loop!.steps, context)) : [];
  if (step.op === 'forEach') step.length = inner.length;
  if (!body.then?.value) return [step, ...inner];
  context.stepSpans.push(keySpan(body.node, 'then'));
  const wait: Step = {
    op: 'waitFor',
    ...onSignal(body.then, context),
    ...skippedWith(step, context),
    isThen: step.if && true,
    ...waitTimeout(body.timeout_ms),
  };
  return [step, ...inner, wait];
}

export const compileSteps = (entries: StepEntry[] | undefined, context: ToolContext): Step[] =>
  entries?.flatMap((entry) => compileStep(entry, context)) ?? [];
