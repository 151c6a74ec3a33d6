/**
 * Makes a tool of each `<form toolname>`, as Chromium does. A page's polyfill that we do not know stands down
 * for ours, and must not take the page's form tools with it.
 */
import { member } from '../engine/dom';
import { wrap } from '../engine/wrap';
import { paramsOf } from './form-params';
import { modelContext, type ModelContext, type ToolInfo } from './model-context';

const FORMS = 'form[toolname][tooldescription]';
const WATCHED = ['toolname', 'tooldescription', 'toolparamdescription', 'name', 'disabled', 'required'];

const attribute = (form: HTMLFormElement, name: string): string | null =>
  member(form, 'getAttribute').call(form, name);

const refusal = (message: string): DOMException => new DOMException(message, 'UnknownError');

function describe(form: HTMLFormElement): ToolInfo {
  const params = [...paramsOf(form)];
  return {
    name: attribute(form, 'toolname')!,
    title: attribute(form, 'tooltitle') ?? '',
    description: attribute(form, 'tooldescription')!,
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(params.map(([name, { schema }]) => [name, schema])),
      required: params.filter(([, { isRequired }]) => isRequired).map(([name]) => name),
    },
  };
}

/** Changes nothing unless every argument fits. */
function fill(form: HTMLFormElement, args: object): void {
  const params = paramsOf(form);
  const setters = Object.entries(args).map(([name, value]) => {
    const setter = params.get(name)?.setterOf(value);
    if (!setter) throw refusal(`The form has no field "${name}" that takes this value`);
    return setter;
  });
  for (const set of setters) set();
}

/** What the page gives to `respondWith` at the form's next `submit`, or null if it lets the form go. */
function answerOf(form: HTMLFormElement, signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const onSubmit = (event: Event): void => {
      if (event.target !== form) return;
      Object.assign(event, { agentInvoked: true, respondWith: resolve });
      // By then the page's own listeners have run.
      setTimeout(() =>
        event.defaultPrevented ? reject(refusal('The page stopped the form, with no answer')) : resolve(null),
      );
    };
    const onReset = ({ target }: Event): void => {
      if (target === form) reject(refusal('The form was reset'));
    };
    addEventListener('submit', onSubmit, { capture: true, signal });
    addEventListener('reset', onReset, { capture: true, signal });
  });
}

async function submit(form: HTMLFormElement, args: object, signal: AbortSignal): Promise<unknown> {
  const fields = [...member(form, 'elements')] as HTMLInputElement[];
  const button = fields.find(({ type }) => type === 'submit');
  const isAutomatic = attribute(form, 'toolautosubmit') !== null;
  if (!isAutomatic && !button) throw refusal('The form has neither a submit button nor toolautosubmit');
  fill(form, args);
  const invalid = fields.find(({ willValidate, validity }) => willValidate && !validity.valid);
  if (isAutomatic && invalid && attribute(form, 'novalidate') === null && !button?.formNoValidate)
    throw refusal(`${invalid.name}: ${invalid.validationMessage}`);

  const ended = new AbortController();
  const answer = answerOf(form, AbortSignal.any([signal, ended.signal]));
  if (isAutomatic) member(form, 'requestSubmit').call(form, button);
  else button!.focus();
  return answer.finally(() => ended.abort());
}

export function serveFormTools(context: ModelContext): void {
  /** By the tool's description as JSON, so that one that has changed is registered anew. */
  const offered = new Map<string, { form: HTMLFormElement; registration: AbortController }>();
  const observer = new MutationObserver(sync);

  function sync(): void {
    const forms = modelContext() === context ? [...document.querySelectorAll<HTMLFormElement>(FORMS)] : [];
    const wanted = new Map(forms.map((form) => [JSON.stringify(describe(form)), form]));
    for (const [json, { form, registration }] of offered) {
      if (wanted.get(json) === form) continue;
      registration.abort();
      offered.delete(json);
    }
    for (const [json, form] of wanted) {
      if (offered.has(json)) continue;
      // A page that has no such form is not watched at all.
      observer.observe(document, { subtree: true, childList: true, attributeFilter: WATCHED });
      const registration = new AbortController();
      offered.set(json, { form, registration });
      const execute = (args: object, { signal }: { signal: AbortSignal }): Promise<unknown> =>
        submit(form, args, signal);
      // As in Chromium, a form whose name is bad or taken is no tool.
      context.registerTool({ ...(JSON.parse(json) as ToolInfo), execute }, registration).catch(() => {});
    }
  }

  addEventListener('DOMContentLoaded', sync);
  wrap(context, 'getTools', (proceed) => (sync(), proceed()));
}
