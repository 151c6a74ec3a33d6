/** Whose a download is, and what it is called. */
import { addressKey } from '../../engine/run/asks';
import type { DownloadWatch, Owner } from './watch';

type Item = Pick<chrome.downloads.DownloadItem, 'id' | 'url' | 'filename'>;

const asksFor = (url: string, { asks }: DownloadWatch): DownloadWatch['asks'] =>
  asks.filter((ask) => ask.url === addressKey(url));

export function ownerOf({ id, url }: Item, watch: DownloadWatch): Owner {
  const asks = asksFor(url, watch);
  if (!asks.length) return 'other';
  if (watch.contested[id]) return watch.contested[id];
  const [isOwn, isNotOwn] = [true, false].map((word) => asks.some((ask) => ask.isOwn === word));
  if (isNotOwn) return isOwn ? 'unknown' : 'other';
  return isOwn || asks.some(({ at }) => at < (watch.sharedAt ?? Infinity)) ? 'run' : 'unknown';
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The name in a `Content-Disposition` header. */
export function nameInHeader(header = ''): string | undefined {
  const [, encoded] = /filename\*=utf-8'[^']*'([^;]+)/i.exec(header) ?? [];
  const [, quoted, bare] = /filename=(?:"([^"]+)"|([^;]+))/i.exec(header) ?? [];
  return encoded ? decoded(encoded) : (quoted ?? bare?.trim());
}

const UNSAFE = /[\\/:*?"<>|\p{C}]|^[.\s]+|[.\s]+$/gu;
const NUMBER = / \(\d+\)(?=(\.\w+){0,2}$)/;
/** A browser that Playwright or Puppeteer drives keeps each file under such a name. */
const STAND_IN = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** The site's name for the file, as the browser made it safe. Its number would tell what else is in the folder. */
export function fileNameOf({ url, filename }: Item, watch: DownloadWatch): string {
  const saved = filename.split(/[\\/]/).at(-1)!;
  const inAddress = /^http/.test(url) ? decoded(new URL(url).pathname.split('/').at(-1)!) : '';
  const given = asksFor(url, watch).findLast(({ name }) => name)?.name ?? inAddress;
  if (STAND_IN.test(saved)) return given.replace(UNSAFE, '_') || saved;
  const [number] = NUMBER.exec(saved) ?? [];
  return number && !given.includes(number) ? saved.replace(NUMBER, '') : saved;
}
