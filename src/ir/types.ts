import type * as z from 'zod';
import type * as schema from './schema';

export type IR = z.infer<typeof schema.irSchema>;
export type View = z.infer<typeof schema.viewSchema>;
export type Tool = z.infer<typeof schema.toolSchema>;
export type Param = z.infer<typeof schema.paramSchema>;
export type Step = z.infer<typeof schema.stepSchema>;
export type Query = z.infer<typeof schema.querySchema>;
export type Part = z.infer<typeof schema.partSchema>;
export type Predicate = z.infer<typeof schema.predicateSchema>;
export type Extractor = z.infer<typeof schema.extractorSchema>;
export type Refinement = z.infer<typeof schema.refinementSchema>;
export type Return = z.infer<typeof schema.returnSchema>;
export type Suggestion = z.infer<typeof schema.suggestionSchema>;
export type PrivacyRule = z.infer<typeof schema.privacyRuleSchema>;

/** Arguments that have been checked against a tool's schema. An omitted one has no key. */
export type Args = Record<string, string | number | boolean>;

/** What every call of a tool resolves to. */
export interface Envelope {
  ok: boolean;
  value?: string;
  items?: Record<string, string>[];
  skipped?: boolean;
  pending?: boolean;
  message?: string;
  guidance?: Suggestion[];
}
