const MIB = 1024 * 1024;

/** Each is far above real use, and bounds the time and memory that one folder can cost. */
export const LIMITS = {
  fileBytes: 4 * MIB,
  projectBytes: 16 * MIB,
  irBytes: 64 * MIB,
  files: 5000,
  folders: 2000,
  /** Of YAML and JSON collections. */
  nesting: 100,
  /** The values that aliases may add to one file. */
  aliasedValues: 500_000,
  componentDepth: 32,
  /** Components, their properties and their selectors, once every `$ref` is expanded. */
  corpusEntries: 500_000,
  /** The alternatives of one component, once composed with those of its ancestors. */
  selectorCombinations: 1024,
  /** Of a selector, a query, a route or a pattern. */
  expressionLength: 4096,
  /** The selector text in all the queries of a layer. */
  selectorBytes: 16 * MIB,
  diagnostics: 500,
} as const;

export const inMebibytes = (bytes: number): string => `${bytes / MIB} MiB`;
