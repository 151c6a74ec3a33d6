/** File arguments: what one may be, and what a file input takes. */
import type { FileArgument, Param } from './types';

/** For all the files of one call. In base64 they must fit a message between extension contexts, which holds 64 MiB. */
export const MAX_FILES_MIB = 25;
const MIB = 2 ** 20;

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

export const takesFiles = (param: Param): boolean => (param.items ?? param).type === 'object';

/** In a page's own schema an object may be anything, so there a file is known by its properties. */
export const hasFileKeys = (properties: object): boolean =>
  Object.keys(properties).length === KEYS.length && KEYS.every((key) => key in properties);

export function isFile(value: unknown): value is FileArgument {
  const { name, text, base64 } = (value ?? {}) as FileArgument;
  return typeof name === 'string' && typeof (base64 ?? text) === 'string';
}

/** In bytes, or nearly. Zero for what is not a file. */
export function sizeOf(value: unknown): number {
  const { text, base64 } = (value ?? {}) as FileArgument;
  if (typeof base64 === 'string') return (base64.replace(/[\s=]+/g, '').length * 0.75) | 0;
  return typeof text === 'string' ? new TextEncoder().encode(text).length : 0;
}

/** Why a call cannot have files of this many bytes, if it cannot. */
export const excessOf = (bytes: number): string | false =>
  bytes > MAX_FILES_MIB * MIB &&
  `the files come to ${Math.ceil(bytes / MIB)} MiB, over the limit of ${MAX_FILES_MIB} MiB for one call`;

/** Takes it wrapped, unpadded, in the alphabet for URLs, or as a `data:` URL. */
function plainBase64(given: string): string | undefined {
  const digits = given.replace(/^data:[^,]*;base64,|\s+/g, '').replace(/==?$/, '');
  if (/[^\w+/-]/.test(digits) || digits.length % 4 === 1) return undefined;
  return digits.replaceAll('-', '+').replaceAll('_', '/');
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
  // A browser tells a page a file's name, and not where it was.
  const name = file.name.split(/[/\\]/).at(-1) || refuse('a file whose name does not end in a slash');
  if (file.base64) file.base64 = plainBase64(file.base64) ?? refuse('a file whose base64 is valid');
  return { ...file, name, type: file.type || typeOf(name) };
}

/** Arguments, checked or not, in which each file that is `isWithheld` has only its name and type. */
export function withoutContents<Given>(
  args: Given,
  isWithheld: (param: string, file: FileArgument) => unknown = () => true,
): Given {
  const bare = (param: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((item) => bare(param, item));
    const file = value as FileArgument;
    if (typeof value !== 'object' || !value || !isWithheld(param, file)) return value;
    return { name: file.name, type: file.type };
  };
  return Object.fromEntries(
    Object.entries(args ?? {}).map(([param, value]) => [param, bare(param, value)]),
  ) as Given;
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
