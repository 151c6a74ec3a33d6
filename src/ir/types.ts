import type * as z from 'zod';
import type * as schema from './schema';

export type IR = Omit<z.infer<typeof schema.irSchema>, 'tools'> & { tools: Tool[] };
export type View = z.infer<typeof schema.viewSchema>;
export type Tool = Omit<z.infer<typeof schema.toolSchema>, 'steps' | 'onFail'> & {
  steps: Step[];
  onFail?: Step[];
};
export type Param = z.infer<typeof schema.paramSchema>;
export type Query = z.infer<typeof schema.querySchema>;
export type Part = z.infer<typeof schema.partSchema>;
export type Predicate = z.infer<typeof schema.predicateSchema>;
export type Extractor = z.infer<typeof schema.extractorSchema>;
export type Refinement = z.infer<typeof schema.refinementSchema>;
export type Return = z.infer<typeof schema.returnSchema>;
export type Field = schema.Field;
export type More = z.infer<typeof schema.moreSchema>;
export type Condition = NonNullable<Tool['guard']>;
export type Suggestion = z.infer<typeof schema.suggestionSchema>;
export type PrivacyRule = z.infer<typeof schema.privacyRuleSchema>;

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
/** Each member has the others' keys as absent, so that any can be read without first asking for the kind. */
type Exclusive<Union, Keys extends PropertyKey = KeysOf<Union>> = Union extends unknown
  ? Union & { [Key in Exclude<Keys, keyof Union>]?: undefined }
  : never;

export type Step = Exclusive<z.infer<typeof schema.stepSchema>>;
export type StepOf<Op extends Step['op']> = Extract<Step, { op: Op }>;

export type Scalar = string | number | boolean;

/** It has either `text` or `base64`. */
export interface FileArgument {
  name: string;
  type?: string;
  text?: string;
  base64?: string;
}

export type Item = Scalar | FileArgument;

/** Arguments that have been checked against a tool's schema. An omitted one has no key. */
export type Args = Record<string, Item | Item[]>;

/** The fields that were read for an object, or for one row of a list. */
export interface Row {
  [key: string]: Scalar | null | Row[];
}

/** What every call of a tool resolves to. */
export interface Envelope {
  ok: boolean;
  value?: string;
  items?: Row[];
  /** An `object`, or the `name`, `bytes` and `path` of a download. */
  data?: Row;
  /** Rows are known to be missing. */
  truncated?: boolean;
  skipped?: boolean;
  pending?: boolean;
  message?: string;
  /** On a failure, if the run may have changed something. */
  acted?: boolean;
  /** On a failure, and when a run was sent to an address that it did not ask for. Secrets in it are masked. */
  url?: string;
  guidance?: Suggestion[];
}
