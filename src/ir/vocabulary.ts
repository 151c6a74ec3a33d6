/** The closed sets of the IR. Page code imports these without paying for the schema library. */
export const IR_VERSION = 1;
export const EXTRACTOR_KINDS = [
  'text',
  'raw_text',
  'attr',
  'exists',
  'state',
  'inner_text',
  'inner_html',
  'text_only',
  'nested',
  'cell',
] as const;
export const CONTROL_STATES = ['checked', 'selected', 'disabled', 'expanded', 'value'] as const;
export const TRANSFORMS = [
  'first_word',
  'last_word',
  'first_number',
  'first_dollar',
  'number',
  'slug',
] as const;
export const PREDICATE_OPS = ['=', '^=', '*='] as const;
export const PARAM_TYPES = ['string', 'number', 'boolean'] as const;
export const FIELD_TYPES = ['number', 'boolean', 'url'] as const;
export const EFFECTS = ['read', 'write', 'destructive'] as const;
export const MOUSE_BUTTONS = ['left', 'right', 'middle'] as const;
export const MODIFIER_KEYS = ['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift'] as const;
export const PRIVACY_LEVELS = ['unmask', 'mask', 'block'] as const;

export const DEFAULT_TIMEOUT_MS = 5000;
export const MAX_TIMEOUT_MS = 600_000;

export const MAX_CLICKS = 3;
/** How many rows `more` gathers, unless the layer says otherwise. */
export const DEFAULT_ROW_LIMIT = 1000;
export const MAX_ROW_LIMIT = 100_000;
export const MAX_LIST_ITEMS = 10_000;
/** In one run, with its loops written out. */
export const MAX_RUN_STEPS = 100_000;
/** Of loops within loops, and of rows within rows. */
export const MAX_DEPTH = 8;

/** The names that WebMCP accepts. */
export const TOOL_NAME = /^[A-Za-z0-9_.-]{1,128}$/;

/** The tool that hands over the result of a run that crossed a page load. */
export const RESULT_TOOL = 'sightkick_result';
export const RESULT_TTL_MS = 60_000;

/** How long a run waits for the next document to carry on with it. */
export const HANDOVER_TTL_MS = 30_000;

/** What the history calls a run that only goes to a view. */
export const GO_TO_VIEW = 'go_to_view';

/** The element that a highlight adds to the page. */
export const OVERLAY_TAG = 'sightkick-overlay';
