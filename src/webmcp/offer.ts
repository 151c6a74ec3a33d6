/** Which of a site's tools belong on the page at one address, and why the others do not. */
import { coversAddress, type Address } from '../ir/route';
import { effectOf } from '../ir/steps';
import type { IR, Tool } from '../ir/types';

export interface Site {
  /** Of two tools with one name, the earlier layer's is offered. */
  layers: { id: string; ir: IR }[];
  readOnly?: boolean;
  paused?: boolean;
}

export interface LayerTool {
  layerId: string;
  ir: IR;
  tool: Tool;
}

export interface Absence {
  reason: 'route' | 'clash' | 'policy' | 'read-only' | 'paused';
  /** One sentence for a person. */
  detail: string;
}

export interface Offer {
  offered: Map<string, LayerTool>;
  absent: (LayerTool & Absence)[];
}

export function offerAt({ layers, readOnly, paused }: Site, address: Address): Offer {
  const offer: Offer = { offered: new Map(), absent: [] };
  const absenceOf = (tool: Tool, isHere: (route: string) => boolean): Absence | undefined => {
    const { ensureView } = tool;
    if (paused) return { reason: 'paused', detail: 'Sightkick is paused.' };
    if (readOnly && effectOf(tool) !== 'read')
      return { reason: 'read-only', detail: 'This site is limited to read-only tools.' };
    if (ensureView && !isHere(ensureView.route)) {
      return { reason: 'route', detail: `It belongs to the view ${ensureView.view} (${ensureView.route}).` };
    }
    const owner = offer.offered.get(tool.name);
    return owner && { reason: 'clash', detail: `The layer "${owner.ir.name}" has a tool with this name.` };
  };
  for (const { id: layerId, ir } of layers) {
    const routes = new Map<string, boolean>();
    const isHere = (route: string): boolean =>
      routes.get(route) ?? routes.set(route, coversAddress(route, ir.views, address)).get(route)!;
    for (const tool of ir.tools) {
      const absence = absenceOf(tool, isHere);
      if (absence) offer.absent.push({ layerId, ir, tool, ...absence });
      else offer.offered.set(tool.name, { layerId, ir, tool });
    }
  }
  return offer;
}
