/** Steps that a client has made up. Nobody has said what they do, so they count as a destructive tool. */
import { strictest } from '../../authoring/strictest';
import { checkArguments } from '../../engine/run/arguments';
import { placeholders } from '../../ir/template';
import type { IR, Step, Tool } from '../../ir/types';
import { ask, type Asker } from '../approval/ask';
import { shownSteps } from '../approval/shown-steps';
import { TRIAL_TOOL } from '../author/protocol';
import { readSite } from '../records';
import type { AttachedCall, Client, EnabledLayer } from './protocol';
import { checkAddress, usableLayers } from './sites';

/** A layer's author may send a tab to any site. A client may not. */
async function withinReach(step: Step, layers: EnabledLayer[], base: string): Promise<Step> {
  if (step.op !== 'goto') return step;
  if (placeholders(step.url).length) throw new Error('with --attach, a goto needs its address written out');
  const url = URL.parse(step.url, base)?.href ?? step.url;
  await checkAddress(layers, url);
  return { ...step, url };
}

/** Resolves to the IR that may run, of which only the steps and the views are the client's. Throws if none may. */
export async function admitTrial(
  call: AttachedCall,
  client: Client,
  asker: Asker,
  address: string,
): Promise<IR> {
  const { ir } = call.trial!;
  const [layers, site] = await Promise.all([usableLayers(client), readSite(asker.origin)]);
  if (site.readOnly)
    throw new Error('this site is limited to read-only tools, so no steps can be tried on it');
  const { inputSchema, steps: given } = ir.tools[0]!;
  const steps = await Promise.all(given.map((step) => withinReach(step, layers, address)));
  const tool: Tool = {
    name: TRIAL_TOOL,
    description: '',
    mode: 'live',
    effect: 'destructive',
    inputSchema,
    steps,
  };
  const args = shownSteps(steps, checkArguments(tool, call.args), call.secrets ?? []);
  const { refusal } = await ask(
    '',
    { tool: TRIAL_TOOL, description: 'Try these steps in the page.', args },
    asker,
  );
  if (refusal) throw new Error(refusal);

  // The client's views could leave a stored view's rules out, so whatever is withheld anywhere is so everywhere.
  const irs = [ir, ...[...layers, ...site.layers].map((one) => one.ir)];
  const privacy = strictest(
    irs.map(({ privacy = [] }) => privacy.filter(({ level, route }) => level !== 'unmask' || !route)),
  );
  return {
    version: ir.version,
    name: TRIAL_TOOL,
    views: ir.views,
    ignoreRequests: ir.ignoreRequests,
    privacy,
    tools: [tool],
  };
}
