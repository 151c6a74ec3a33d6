/** Writes the steps of one tool. */
import { formatQuery, type QueryPredicate } from '../../compiler/query';
import { MASK } from '../../ir/secrets';
import type { Component, DraftView, LayerDraft } from '../layer-draft';
import type { Feedback, Key, RecordedAction, RecordedTarget, TargetPart } from '../types';
import { capitalize, nameWords, snakeCase, wordsOf } from '../words';
import { Params, type ParamEdits, type Value } from './params';
import { targetOf } from './tidy';

type Test = Omit<QueryPredicate, 'property'>;

const GONE: Feedback['kind'][] = ['removed', 'closed', 'busy'];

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

  #query(parts: TargetPart[], testFor: (part: TargetPart, key: Key, at: number) => Test): string {
    let parent: Component | undefined;
    const written = parts.flatMap((part, at) => {
      const component = this.draft.component(this.view, part.component, parent);
      const path = this.draft
        .pathTo(component, parent)
        .map((name) => ({ name, predicates: [] as QueryPredicate[] }));
      parent = component;
      if (part.key) {
        const property = this.draft.property(this.view, component, part.key.field);
        path.at(-1)!.predicates.push({ property, ...testFor(part, part.key, at) });
      }
      return path;
    });
    return formatQuery({ parts: written, index: parts.findLast(({ index }) => index !== undefined)?.index });
  }

  #rowValue({ component }: TargetPart, { field, value }: Key): Omit<Value, 'id'> {
    const row = snakeCase(component.name) || 'row';
    const isVague = /^(text|label|value)/.test(field.name) || (this.rowKinds > 1 && field.name === 'title');
    const needsRow = /^(id|number|code|name)$/.test(field.name);
    return {
      text: value,
      name: isVague ? row : needsRow ? `${row}_${field.name}` : field.name.replaceAll('-', '_'),
      description: `The ${wordsOf(field.name).join(' ')} of the ${row.replaceAll('_', ' ')}`,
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
      // A row's own menu holds commands, and a tool is one of them.
      fixed: kind === 'label' || (kind === 'command' && hasRow(opener)),
    };
  }

  #test(action: RecordedAction, part: TargetPart, key: Key, at: number): Test {
    const id = `${action.id}/${at}`;
    const previous = this.#previous;
    const typed =
      previous?.op === 'fill' && !previous.entry.options ? previous.entry.value?.trim() : undefined;
    if (key.kind === 'choice' && typed && key.value.toLowerCase().includes(typed.toLowerCase())) {
      // What was typed narrowed the list down, so the same argument also picks from it.
      return { op: '*=', value: this.#typed.get(typed)!, ci: true };
    }
    if (key.kind !== 'row') {
      return { op: '=', value: this.params.bind({ id, ...this.#choiceValue(key, targetOf(action)!.label) }) };
    }
    const row = `${part.component.selector}\n${key.value}`;
    const sameAsTyped = /\p{L}/u.test(key.value) ? this.#typed.get(key.value) : undefined;
    const value =
      this.#rows.get(row) ?? sameAsTyped ?? this.params.bind({ id, ...this.#rowValue(part, key) });
    this.#rows.set(row, value);
    return { op: '=', value };
  }

  /** Returns the step's query or key. */
  add(action: RecordedAction): string {
    if (action.op === 'unsupported') return '';
    const answer = action.dialog && { dialog: action.dialog };
    if (action.op === 'keypress') {
      this.steps.push({ keypress: { key: action.key, ...answer } });
      return action.key;
    }
    const query = this.#query(action.target.parts, (part, key, at) => this.#test(action, part, key, at));
    if (action.op === 'click') this.steps.push({ click: { query, ...answer } });
    else {
      const { name, type, value: text, options, forced } = action.entry;
      const fixed = text === '' || (type === 'boolean' && (forced || hasRow(action.target)));
      const description = action.target.label;
      // A secret that is typed twice into one field, around a "show password" button, is one secret.
      const again = text === undefined ? this.#secrets.get(query) : undefined;
      const value =
        again ?? this.params.bind({ id: action.id, text, name, description, type, options, fixed });
      if (text === undefined) this.#secrets.set(query, value);
      if (text?.trim()) this.#typed.set(text.trim(), value);
      this.steps.push({ fill: { query, value, ...answer } });
    }
    this.#previous = action;
    return query;
  }

  #standIn({ kind, component, key }: Feedback): string | undefined {
    if (kind === 'echo') return this.#typed.get(key!.value);
    if (kind === 'removed') return this.#rows.get(`${component.selector}\n${key!.value}`);
    return key?.value.includes(MASK) ? undefined : (key?.value ?? '');
  }

  /** Feedback that hangs on a step which was removed cannot be waited for. */
  canWaitFor(feedback: Feedback): boolean {
    return this.#standIn(feedback) !== undefined;
  }

  waitFor(feedback: Feedback): void {
    const value = this.#standIn(feedback)!;
    const query = this.#query([feedback], (_, { partial }) => ({ op: partial ? '*=' : '=', value }));
    this.steps.push({ wait_for: { query, ...(GONE.includes(feedback.kind) && { state: 'gone' }) } });
  }
}
