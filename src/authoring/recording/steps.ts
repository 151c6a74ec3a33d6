/** Writes the steps of one tool. */
import { MASK } from '../../ir/secrets';
import type { DraftView, LayerDraft } from '../layer-draft';
import { writeQuery, type Test } from '../queries';
import type { Entry, Feedback, Key, RecordedAction, RecordedTarget, TargetPart } from '../types';
import { capitalize, kindOf, nameWords, snakeCase, steadyPart } from '../words';
import { Params, type ParamEdits, type Value } from './params';
import { targetOf } from './tidy';

const GONE: Feedback['kind'][] = ['removed', 'closed', 'busy'];

const MAX_VARIANTS = 6;
const ACTION =
  /\b(delete|remove|edit|rename|add|new|open|close|copy|move|import|settings|(log|sign) ?out)\b/i;

const hasRow = (target?: RecordedTarget): boolean =>
  Boolean(target?.parts.some(({ key }) => key?.kind === 'row'));

export class StepWriter {
  readonly steps: Record<string, unknown>[] = [];
  readonly params: Params;
  /** By recorded text, what stands for it, so that a value is asked for once. */
  readonly #typed = new Map<string, string>();
  readonly #rows = new Map<string, string>();
  readonly #secrets = new Map<string, string>();
  #previous?: RecordedAction;

  constructor(
    private readonly draft: LayerDraft,
    private readonly view: DraftView,
    edits: ParamEdits,
    /** With one kind of row, `title` is clear; with more, each param is named for its row. */
    private readonly rowKinds: number,
  ) {
    this.params = new Params(edits);
  }

  #rowValue({ component }: TargetPart, { field, value, isColumn }: Key): Omit<Value, 'id'> {
    const row = snakeCase(kindOf(component.name, this.view.name)) || 'row';
    const isVague =
      !/^[a-z][\w-]*$/i.test(field.name) ||
      /^(text|label|value|column_)/.test(field.name) ||
      (this.rowKinds > 1 && field.name === 'title');
    const needsRow = /^(id|number|code|name)$/.test(field.name) && (!isColumn || this.rowKinds > 1);
    return {
      text: value,
      name: isVague ? row : needsRow ? `${row}_${field.name}` : field.name.replaceAll('-', '_'),
      description: `The ${field.name.replace(/[_-]/g, ' ')} of the ${row.replaceAll('_', ' ')}`,
    };
  }

  #choiceValue({ kind, value, options, group }: Key, label: string): Omit<Value, 'id'> {
    const opener = targetOf(this.#previous);
    const caption =
      kind === 'label' ? '' : group || (this.#previous?.op === 'click' && opener?.label.split(':')[0]) || '';
    return {
      text: value,
      name: nameWords(caption).join('_') || (kind === 'label' ? 'label' : 'option'),
      description: capitalize(caption) || `Such as "${label || value}"`,
      options,
      // A tool is one of a menu's commands. Only a few variants of one, such as formats, are a param.
      fixed:
        kind === 'label' ||
        (kind === 'command' &&
          (hasRow(opener) ||
            !options ||
            options.length > MAX_VARIANTS ||
            options.some((one) => ACTION.test(one)))),
    };
  }

  #test(id: string, { label }: RecordedTarget, part: TargetPart, key: Key, prefix: string): Test {
    const previous = this.#previous;
    const typed =
      previous?.op === 'fill' && !previous.entry.options ? previous.entry.value?.trim() : undefined;
    if (
      key.kind === 'choice' &&
      !key.isRadio &&
      typed &&
      key.value.toLowerCase().includes(typed.toLowerCase())
    ) {
      // What was typed narrowed the list down, so the same argument also picks from it.
      return { op: '*=', value: this.#typed.get(typed)!, ci: true };
    }
    if (key.kind !== 'row') {
      return {
        op: key.partial ? '*=' : '=',
        value: this.params.bind({ id, ...this.#choiceValue(key, label) }),
      };
    }
    const row = `${part.component.selector}\n${key.value}`;
    const sameAsTyped = /\p{L}/u.test(key.value) ? this.#typed.get(key.value) : undefined;
    const own = this.#rowValue(part, key);
    const value =
      this.#rows.get(row) ?? sameAsTyped ?? this.params.bind({ id, ...own, name: prefix + own.name });
    this.#rows.set(row, value);
    return { op: '=', value };
  }

  /** `prefix` sets the params of a second target apart. */
  #queryFor(id: string, target: RecordedTarget, prefix = ''): string {
    return writeQuery(this.draft, this.view, target.parts, (part, key, at) =>
      this.#test(`${id}/${prefix}${at}`, target, part, key, prefix),
    );
  }

  #valueFor(id: string, target: RecordedTarget, entry: Entry, query: string): string {
    const { value: text, options, chosen, forced } = entry;
    // A row is named by its title, and then given a new one.
    const isNew = [...this.#rows.values()].includes(`{{${entry.name}}}`);
    const isQuery = entry.type === 'string' && !options && /^search(_[a-z]+s)?$/.test(entry.name);
    const name = isNew ? `new_${entry.name}` : isQuery ? 'query' : entry.name;
    const type = entry.type === 'date' ? 'string' : entry.type;
    const fixed =
      entry.type !== 'date' && (text === '' || (type === 'boolean' && (forced || hasRow(target))));
    const label = target.label.replace(/\s*[:*]+$/, '');
    const description = entry.type === 'date' ? `${label || 'The date'}, as YYYY-MM-DD` : label;
    // A secret that is typed twice into one field, around a "show password" button, is one secret.
    const again = text === undefined ? this.#secrets.get(query) : undefined;
    const value = again ?? this.params.bind({ id, text, name, description, type, options, chosen, fixed });
    if (text === undefined) this.#secrets.set(query, value);
    if (text?.trim() && type !== 'file' && !chosen) this.#typed.set(text.trim(), value);
    return value;
  }

  #bodyOf(
    action: Exclude<RecordedAction, { op: 'unsupported' }>,
  ): { query?: string; key?: string } & Record<string, unknown> {
    if (action.op === 'keypress') return { key: action.key };
    const query = this.#queryFor(action.id, action.target);
    switch (action.op) {
      case 'click': {
        const { count, button, keys } = action;
        return { query, ...(count && { count }), ...(button && { button }), ...(keys && { keys }) };
      }
      case 'hover':
        return { query };
      case 'drag':
        return { query, to: this.#queryFor(action.id, action.to, 'to_') };
      default:
        return {
          query,
          [action.op === 'upload' ? 'file' : 'value']: this.#valueFor(
            action.id,
            action.target,
            action.entry,
            query,
          ),
        };
    }
  }

  /** Returns the step's query or key. */
  add(action: RecordedAction, opensTab: boolean): string {
    if (action.op === 'unsupported') return '';
    const body = this.#bodyOf(action);
    this.steps.push({
      [action.op]: {
        ...body,
        ...(action.dialog && { dialog: action.dialog }),
        ...(opensTab && { opens: 'tab' }),
      },
    });
    if (action.op !== 'keypress') this.#previous = action;
    return body.query ?? body.key!;
  }

  #standIn({ kind, component, key }: Feedback): string | undefined {
    if (kind === 'echo') return this.#typed.get(key!.value);
    if (kind === 'removed') return this.#rows.get(`${component.selector}\n${key!.value}`);
    if (kind !== 'message' || !key) return '';
    const values = this.params.slots.flatMap(({ text, param }) => (param && text ? text : []));
    return steadyPart(key.value, [MASK, '{{', ...values]) || undefined;
  }

  /** Feedback that hangs on a step which was removed cannot be waited for. */
  canWaitFor(feedback: Feedback): boolean {
    return this.#standIn(feedback) !== undefined;
  }

  waitFor(feedback: Feedback): void {
    const value = this.#standIn(feedback)!;
    const query = writeQuery(this.draft, this.view, [
      { ...feedback, key: feedback.key && { ...feedback.key, value } },
    ]);
    this.steps.push({ wait_for: { query, ...(GONE.includes(feedback.kind) && { state: 'gone' }) } });
  }
}
