/** What the server says of file params, and where it may read them from. */
import { MAX_FILES_MIB, takesFiles } from '../../ir/file';
import type { Param, Tool } from '../../ir/types';
import { inside, nowhere, type Access } from '../local-files';

export interface OfferedFiles {
  /** The folder of `--files`, if there is one. */
  folder?: string;
  access: Access;
}

export const NO_FILES: OfferedFiles = { access: nowhere };

export const offerFiles = async (folder?: string): Promise<OfferedFiles> =>
  folder ? { folder, access: await inside(folder) } : NO_FILES;

function describe(param: Param, folder?: string): object {
  if (param.items) return { ...param, items: describe(param.items, folder) };
  const ways = folder
    ? `{path} for a file inside ${folder}, or its content`
    : 'its content (this server reads no paths)';
  const how = `Give ${ways} as {name, text} or {name, base64}. At most ${MAX_FILES_MIB} MiB in a call.`;
  const path = { type: 'string', description: `Inside ${folder}, and absolute or relative to it` };
  return {
    ...param,
    description: [param.description, how].filter(Boolean).join(' '),
    ...(folder && { properties: { path, ...param.properties }, required: undefined }),
  };
}

export function withFilesDescribed({ inputSchema }: Tool, { folder }: OfferedFiles): object {
  const properties = Object.entries(inputSchema.properties).map(([name, param]) => [
    name,
    takesFiles(param) ? describe(param, folder) : param,
  ]);
  return { ...inputSchema, properties: Object.fromEntries(properties) };
}
