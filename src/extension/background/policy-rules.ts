/**
 * A browser without WebMCP discards `Permissions-Policy: tools=()`. These rules repeat it in a header that the
 * page's scripts can read from their first line, with no worker awake.
 */
import { POLICY_MARK } from '../../webmcp/policy';

const ruleFor = (origin: string, at: number): chrome.declarativeNetRequest.Rule => ({
  id: at + 1,
  condition: {
    urlFilter: `|${origin}/`,
    // A site's service worker may fetch a page, and serve it later.
    resourceTypes: ['main_frame', 'xmlhttprequest'],
    responseHeaders: [{ header: 'permissions-policy', values: ['tools=()*', '*,tools=()*', '* tools=()*'] }],
  },
  action: {
    type: 'modifyHeaders',
    responseHeaders: [{ header: 'server-timing', operation: 'append', value: POLICY_MARK }],
  },
});

export async function watchPolicyOn(origins: string[]): Promise<void> {
  const rules = await chrome.declarativeNetRequest.getDynamicRules();
  const addRules = origins.toSorted().map(ruleFor);
  const filtersOf = (all: typeof rules): string => String(all.map((one) => one.condition.urlFilter).sort());
  if (filtersOf(rules) === filtersOf(addRules)) return;
  await chrome.declarativeNetRequest.updateDynamicRules({
    removeRuleIds: rules.map(({ id }) => id),
    addRules,
  });
}
