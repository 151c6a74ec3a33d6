import { secretParams } from '../../ir/secrets';
import { allSteps } from '../../ir/steps';
import { placeholders } from '../../ir/template';
import type { IR, Query } from '../../ir/types';

/** What the layer fills with a secret param. The page may show no sign of it. */
export const secretQueries = ({ tools }: Pick<IR, 'tools'>): Query[] =>
  tools.flatMap((tool) =>
    allSteps(tool).flatMap(({ query, value }) => {
      if (!query || !placeholders(value).some((name) => secretParams(tool).includes(name))) return [];
      // The predicates would need the call's arguments.
      return { parts: query.parts.map(({ locators }) => ({ locators })) };
    }),
  );
