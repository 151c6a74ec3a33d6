/** Many servers refuse a write with status 200, and say so only in its JSON. */

/** A refusal is short, and a longer text is not worth parsing twice. */
const LONGEST_REFUSAL = 10_000;

const isFilled = (value: unknown): boolean =>
  typeof value === 'object'
    ? Object.values(value ?? {}).some(isFilled)
    : !/^(0|false|none|ok|undefined)?$/i.test(String(value));

function parsed(text: string): unknown {
  try {
    return text.length <= LONGEST_REFUSAL && /^\s*{/.test(text) && JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `body` is what the page has read: text, or JSON that it has had parsed. */
export function reportsFailure(body: unknown): boolean {
  const { ok, success, status, result, error, errors, data } = Object(
    typeof body === 'string' ? parsed(body) : body,
  ) as Record<string, unknown>;
  const flag = ok ?? success;
  if (typeof flag === 'boolean') return !flag;
  if ([status, result].some((word) => typeof word === 'string' && /^(error|fail(ed|ure)?)$/i.test(word)))
    return true;
  // GraphQL gives errors beside data when only a part has failed.
  return isFilled([error, errors]) && Object.values(data ?? {}).every((part) => part === null);
}
