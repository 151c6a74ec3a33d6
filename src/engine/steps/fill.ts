/** The `fill` step. */
import { expand, placeholders } from '../../ir/template';
import { isUnseenInput } from '../controls/editor-text';
import { controlOf, FIELD } from '../controls/kinds';
import { TOGGLE } from '../controls/toggle';
import { closest, contains, describe, EDITABLE, isRendered, matches } from '../dom';
import { Blocked, Failure } from '../outcomes';
import { secretsTypedInto } from '../query/secret-field';
import type { StepContext } from './context';
import { handOn } from './hand';
import { isDisabled, withTarget, type Target } from './target';

const COMBOBOX = '[role=combobox],[aria-autocomplete=list],[aria-autocomplete=both]';

/** A code editor may keep a second text area, hidden from everyone, for composing characters. */
const isFillable = (field: Element): boolean =>
  isUnseenInput(field) ||
  matches(field, TOGGLE) ||
  (isRendered(field) && matches(field, FIELD) && !matches(field, 'textarea[aria-hidden=true]'));

/** The control itself, or the one that a label, a wrapper or a web component stands for. */
function fieldOf({ reader, step, args }: StepContext, element: Element): HTMLElement {
  if (matches(element, FIELD) || isUnseenInput(element)) return element as HTMLElement;
  const control = element.localName === 'label' && (element as HTMLLabelElement).control;
  if (control) return control;
  const inside = reader
    .find({ parts: [...step.query!.parts, { locators: [`${FIELD},[role=textbox]`] }] }, args)
    .filter((field) => contains(element, field) && isFillable(field));
  if (inside.length > 1)
    throw new Failure(`${describe(element)} holds ${inside.length} fields; aim at one of them`);
  const host = element as HTMLElement;
  const field =
    inside[0] ?? (host.isContentEditable && (closest(host, (above) => matches(above, EDITABLE)) ?? host));
  if (!field) throw new Failure(`${describe(element)} is not a field`);
  return field as HTMLElement;
}

/** The browser saves a plain field's text in its profile, to restore the tab and to suggest it again. */
function keepFromBrowser(field: HTMLElement): void {
  // Any other token tells the page and password managers what the field is for.
  if (matches(field, ':is(input:not([type=password]),textarea):is(:not([autocomplete]),[autocomplete=on])'))
    field.setAttribute('autocomplete', 'off');
}

async function fillTarget(context: StepContext, target: Target, isRefill: boolean): Promise<Blocked | void> {
  const { step, args, pace, journal } = context;
  const field = fieldOf(context, target.element);
  context.secrets.push(...secretsTypedInto(field, step.value, context.tool!));
  if (field !== target.element && isDisabled(field)) return new Blocked(() => 'disabled');

  if (placeholders(step.value).some((name) => context.secrets.includes(name))) keepFromBrowser(field);
  const text = expand(step.value ?? '', args);
  const control = controlOf(field);
  const holds = await control.set(handOn(context, target), field, text);
  if (holds instanceof Blocked) return holds;
  if (!control.isTyped) return journal.filled.add({ field, holds });

  const [firstWord = ''] = text.trim().split(/[\s,;]/);
  const isTakenUp = (): boolean =>
    (field as HTMLInputElement).value === '' &&
    firstWord !== '' &&
    pace.watcher.addedText().includes(firstWord);
  journal.filled.add({ field, holds, isTakenUp, refill: isRefill ? undefined : () => fill(context, true) });
  // Without the focus, a combobox would close its list and forget the text.
  journal.filled.uncommitted = matches(field, COMBOBOX) ? undefined : field;
  if (step.dialog) journal.filled.commit();
}

export function fill(context: StepContext, isRefill = false): Promise<void> {
  return withTarget(context, (target) => fillTarget(context, target, isRefill));
}

/** For a fill that nothing had sent when its page was loaded again. The new page may have the field without the value. */
export function recallFill(context: StepContext): void {
  const { step, args, reader, journal } = context;
  const [element, other] = reader.find(step.query!, args).filter(isRendered);
  if (!element || other || step.query!.index !== undefined) return;
  const field = fieldOf(context, element);
  const control = controlOf(field);
  const holds = (): boolean => !field.isConnected || control.shows(field, expand(step.value ?? '', args));
  journal.filled.add({ field, holds, refill: control.isTyped ? () => fill(context, true) : undefined }, true);
}
