/** File arguments: what one may be, and what a file input takes. */
import type { FileArgument } from './types';

const KEYS = ['name', 'type', 'text', 'base64'];

/** For a file that comes with no type. A browser, too, goes by the extension. */
const TYPES: Record<string, string> = {
  'image/': 'png jpeg jpg=jpeg gif webp avif bmp tiff tif=tiff heic svg=svg+xml ico=x-icon',
  'text/': 'csv html htm=html css xml txt=plain log=plain md=markdown js=javascript ics=calendar vcf=vcard',
  'audio/': 'wav ogg flac mp3=mpeg m4a=mp4',
  'video/': 'mp4 webm mov=quicktime',
  'application/': 'pdf json zip rtf gz=gzip doc=msword xls=vnd.ms-excel ppt=vnd.ms-powerpoint',
  'application/vnd.openxmlformats-officedocument.':
    'docx=wordprocessingml.document xlsx=spreadsheetml.sheet pptx=presentationml.presentation',
};

function typeOf(name: string): string {
  for (const [family, entries] of Object.entries(TYPES)) {
    for (const entry of entries.split(' ')) {
      const [extension, subtype = extension] = entry.split('=');
      if (name.toLowerCase().endsWith(`.${extension}`)) return family + subtype;
    }
  }
  return '';
}

/** Checks a file argument, and gives it a type. `refuse` is told what it should have been. */
export function fileOf(value: unknown, refuse: (expected: string) => never): FileArgument {
  const entries = Object.entries(typeof value === 'object' ? (value ?? {}) : {}).filter(
    ([, part]) => part != null,
  );
  const file = Object.fromEntries(entries) as unknown as FileArgument;
  const isWellFormed =
    entries.every(([key, part]) => KEYS.includes(key) && typeof part === 'string') &&
    file.name &&
    (file.text === undefined) !== (file.base64 === undefined);
  if (!isWellFormed) refuse('a file: {name, text} or {name, base64}, with an optional type');
  return { ...file, type: file.type || typeOf(file.name) };
}

/** Whether a file fits the `accept` of an input. As in a browser, what is neither an extension nor a type is ignored. */
export function accepts(accept: string, { name, type = '' }: FileArgument): boolean {
  const wanted = accept
    .toLowerCase()
    .split(',')
    .map((one) => one.trim())
    .filter((one) => /^\..|.\/./.test(one));
  // A chooser goes by the extension alone.
  const types = [type.toLowerCase().split(';')[0]!, typeOf(name)];
  const fits = (one: string): boolean =>
    one === '*/*' ||
    name.toLowerCase().endsWith(one) ||
    types.some((own) => own === one || own.replace(/\/.*/, '/*') === one);
  return !wanted.length || wanted.some(fits);
}
