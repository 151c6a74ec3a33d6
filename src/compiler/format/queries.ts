/** The shapes that steps, guards and results share. */
import { map, text, type Shape, type EntryOf, type ValueOf } from './shape';

export const query = text('Components and predicates, such as Row[title="{{title}}"] Delete.', 'query');
export const needsQuery = { required: { query: 'compile.query-missing' } } as const;
export const property = text("A property of the query's last component.", 'property');

const holdingQuery = (noun: string, description: string): Shape<EntryOf<{ query: typeof query }>> =>
  map(noun, description, { query }, needsQuery);

export const GUARD = map('guard', 'Skip the steps if their work is already done.', {
  present: holdingQuery('present', 'Skip the steps if the query has a match.'),
  absent: holdingQuery('absent', 'Skip the steps if the query has no match.'),
});

export const IF = map('if', 'Run the step only if this holds once the page has settled.', {
  present: text('Run the step only if this query has a shown match.', 'query'),
  absent: text('Run the step only if this query has no shown match.', 'query'),
});

export const MORE = map('more', 'How to bring more rows.', {
  scroll: text('The element to scroll on.', 'query'),
  click: text('The control that shows the next page, or more rows.', 'query'),
});

export type IfEntry = ValueOf<typeof IF>;
export type MoreEntry = ValueOf<typeof MORE>;
