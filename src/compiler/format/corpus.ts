import { PRIVACY_LEVELS } from '../../ir/vocabulary';
import {
  either,
  ignored,
  list,
  map,
  oneOf,
  record,
  text,
  type EntryOf,
  type Shape,
  type ValueOf,
} from './shape';

const EXTRACT = map(
  'extract',
  'Where the value comes from.',
  {
    from: oneOf(
      'The source of the value.',
      ['dom.text', 'dom.raw_text', 'dom.attr', 'dom.state', 'dom.cell', 'component', 'component.exists'],
      'component-property-extract-invalid',
    ),
    path: text(
      'An attribute, a state (checked, selected, disabled, expanded, value), the header of a column, or Child.property.',
    ),
    pattern: text('A regular expression. The value is its first group, or else the whole match.'),
    join: text('The separator between the values of a Child[] path.'),
  },
  { required: { from: 'component-property-extract-invalid' } },
);

const PROPERTY = map(
  'property',
  'A value that can be read from the component.',
  {
    name: text('Letters, digits, "_" and "-"; unique in the component.'),
    extract: either(
      text(
        'text, raw_text, attr=NAME, exists:Child, Child.property, a CSS selector, or {from, path}.',
        'extract',
      ),
      EXTRACT,
    ),
    transform: text('first_word, last_word, first_number, first_dollar, number, slug or match:REGEX.'),
    ...ignored('id', 'description'),
  },
  { required: { name: 'missing-name' } },
);

const selector = text("A CSS selector, or a list of them. A child's is relative to its parent.", 'selector');

const componentKeys = {
  name: text('What queries call it.'),
  selector: either(selector, list(selector.description, selector)),
  properties: list('The values that can be read from it.', PROPERTY),
  privacy: oneOf(
    'block: read nothing in it. mask: read only states. unmask: lift a mask.',
    PRIVACY_LEVELS,
    'invalid-privacy',
  ),
  $ref: text('Stands for a copy of this top-level component or definition.', 'component'),
  ...ignored('id', 'description', 'source', 'tags', 'watch', 'stability', 'dependencies', 'memory'),
};

export interface ComponentDefinition extends EntryOf<typeof componentKeys> {
  children?: ComponentDefinition[];
}

const COMPONENT: Shape<ComponentDefinition> = map(
  'component',
  'A kind of element on the page.',
  {
    ...componentKeys,
    get children(): Shape<ComponentDefinition[]> {
      return CHILDREN;
    },
  },
  { required: { name: 'missing-name', selector: 'missing-selector' }, unless: '$ref' },
);

const CHILDREN = list('The components inside it.', COMPONENT);

const VIEW = map(
  'view',
  'A page of the app.',
  {
    name: text('What ensure_view, wait_for and navigate call it.'),
    route: text('The addresses that show it, such as /orders/:id or /docs/**.'),
    url: text('One example address.'),
    components: list('The components of this view.', COMPONENT),
    ...ignored('id', 'description', 'source', 'tags', 'requests', 'stability', 'access', 'dependencies'),
    ...ignored('memory', 'properties', 'environments', 'origins'),
  },
  { required: { name: 'missing-name', route: 'missing-route' } },
);

const SIGNAL = map(
  'signal',
  'A named condition that a step can wait for.',
  {
    name: text('What then and wait_for call it.'),
    ref: text('A component, which must be present, or a view, whose route must match.', 'component'),
    ...ignored('id', 'description', 'tags'),
  },
  { required: { name: 'missing-name', ref: 'missing-ref' } },
);

const origins = record('Where the app runs, by name.', text('An origin, such as https://app.example.com.'));

const ENVIRONMENT = map('environment', 'One deployment of the app.', {
  name: text('Such as production or local.'),
  platform: text('web (the default), ios or android.'),
  origins,
  ...ignored('id', 'description', 'app_id', 'build_type', 'backend'),
});

/** A YAML file in `.sightmap/`. */
export const CORPUS_FILE = map('corpus file', "An app's views, components and properties.", {
  version: text('The format version: 1.'),
  url: text('The example address of each view in this file that has none.'),
  views: list("The app's pages.", VIEW),
  components: list('Components that can be on any page.', COMPONENT),
  definitions: list('Components that match only where a $ref names them.', COMPONENT),
  signals: list('Conditions that steps can wait for.', SIGNAL),
  environments: list("The app's deployments.", ENVIRONMENT),
  origins,
  ...ignored('memory', 'requests', 'messages', 'snapshots', '$schema'),
});

export type CorpusFile = ValueOf<typeof CORPUS_FILE>;
export type ViewEntry = ValueOf<typeof VIEW>;
export type SignalEntry = ValueOf<typeof SIGNAL>;
export type PropertyDefinition = ValueOf<typeof PROPERTY>;
export type ExtractEntry = ValueOf<typeof EXTRACT>;
