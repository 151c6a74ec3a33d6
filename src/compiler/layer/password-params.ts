import { isTraversal, parse, type Selector } from 'css-what';
import { secretParams } from '../../ir/secrets';
import { allSteps } from '../../ir/steps';
import { placeholders } from '../../ir/template';
import type { Step, Tool } from '../../ir/types';
import type { Component } from '../corpus/model';
import type { QueryUse } from './context';

/** The word comes last, so `PasswordHint` and `#password-reset-email` do not count. */
const PASSWORD_NAME =
  /(?:pass[\W_]?(?:word|wd|phrase|code)|pwd)(?:[\W_]*(?:field|input|box|confirm(?:ation)?|again|repeat|new|old|current))*[\W_\d]*$/i;

/** Judges the element itself: not its ancestors, nor what `:not()` and `:has()` hold. */
function selectsPassword(tokens: Selector[]): boolean {
  return tokens.slice(tokens.findLastIndex(isTraversal) + 1).some((token) => {
    if (token.type === 'attribute') return PASSWORD_NAME.test(token.value);
    const isChoice = token.type === 'pseudo' && (token.name === 'is' || token.name === 'where');
    return isChoice && Array.isArray(token.data) && token.data.some(selectsPassword);
  });
}

function isPassword({ name, selectors, fault }: Component): boolean {
  if (PASSWORD_NAME.test(name)) return true;
  return !fault && selectors.some((one) => /pass|pwd/i.test(one) && parse(one).some(selectsPassword));
}

function passwordParams(steps: Step[], sites: QueryUse[]): string[] {
  return sites.flatMap(({ role, step: index, target }) => {
    const step = role === 'step' ? steps[index!] : undefined;
    return step?.op === 'fill' && target && isPassword(target) ? placeholders(step.value) : [];
  });
}

/**
 * Marks as secret each param that fills a component whose name or selector says that it is a password.
 * The engine would learn it only from the field, which a run that fails early never sees.
 */
export function withPasswordsMarked(tool: Tool, sites: QueryUse[]): Tool {
  const known = secretParams(tool);
  const added = passwordParams(allSteps(tool), sites).filter(
    (name) => !known.includes(name) && tool.inputSchema.properties[name]?.type !== 'boolean',
  );
  return added.length ? { ...tool, secrets: [...new Set([...(tool.secrets ?? []), ...added])] } : tool;
}
