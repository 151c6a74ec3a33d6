import { toDiagnostic, type Fault } from './diagnostics/report';
import { LIMITS } from './limits';
import { fileSizeFault } from './size';
import { SourceFile } from './source';
import type { Diagnostic } from './types';

/** UTF-16 with no byte-order mark is valid UTF-8, so only a parser notices it. */
export const HOLDS_NUL = 'the file holds NUL bytes, so it is binary or UTF-16; save it as UTF-8 text';

export const unreadableFault = (path: string, error: unknown): Fault => ({
  code: 'file.unreadable',
  at: new SourceFile(path).span(),
  message: `this could not be read: ${error instanceof Error ? error.message : String(error)}`,
});

function encodingFault(path: string, bytes: ArrayBuffer): Fault {
  const file = new SourceFile(path, new TextDecoder().decode(bytes));
  const at = file.text.indexOf('\uFFFD');
  return {
    code: 'file.encoding',
    at: file.span(at, at + 1),
    message: 'the file is not UTF-8 text; save it as UTF-8',
  };
}

/** A file's text, without a byte-order mark. */
export async function decodeFile(
  blob: Blob,
  fileName: string,
): Promise<{ text?: string; diagnostics: Diagnostic[] }> {
  const tooLarge = fileSizeFault(fileName, blob.size, LIMITS.irBytes);
  if (tooLarge) return { diagnostics: [toDiagnostic(tooLarge)] };
  let bytes: ArrayBuffer | undefined;
  try {
    bytes = await blob.arrayBuffer();
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes), diagnostics: [] };
  } catch (error) {
    return {
      diagnostics: [toDiagnostic(bytes ? encodingFault(fileName, bytes) : unreadableFault(fileName, error))],
    };
  }
}
