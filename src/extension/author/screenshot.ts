/** A picture of a tab, painted over in the worker, so that nothing private leaves it and the page is not touched. */
import type { Area } from '../../authoring/page/private-areas';
import { withDebugger } from '../background/real-input';
import type { Looks, PageLooks } from './protocol';

type Measure = () => Promise<ReturnType<PageLooks['privateAreas']>>;

const ATTEMPTS = 5;
/** Glyphs reach a little beyond their boxes. */
const MARGIN = 2;

async function painted(png: string, areas: Area[], pageWidth: number): Promise<string> {
  const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  const context = canvas.getContext('2d')!;
  context.drawImage(picture, 0, 0);
  context.scale(picture.width / pageWidth, picture.width / pageWidth);
  for (const [x, y, width, height] of areas)
    context.fillRect(x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN);
  const reader = new FileReader();
  reader.readAsDataURL(await canvas.convertToBlob());
  await new Promise((resolve) => (reader.onloadend = resolve));
  return (reader.result as string).split(',')[1]!;
}

/** The areas are measured on both sides of the picture, which counts only if they have not moved. */
export function screenshot(tabId: number, measure: Measure): Promise<ReturnType<Looks['screenshot']>> {
  return withDebugger(tabId, async () => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const before = await measure();
      const { data } = (await chrome.debugger.sendCommand({ tabId }, 'Page.captureScreenshot')) as {
        data: string;
      };
      if (JSON.stringify(await measure()) !== JSON.stringify(before)) continue;
      const { areas, width } = before;
      return { png: areas.length ? await painted(data, areas, width) : data, covered: areas.length };
    }
    throw new Error('the private parts of the page keep moving, so they cannot be covered');
  });
}
