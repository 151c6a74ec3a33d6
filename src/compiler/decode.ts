import { toDiagnostic, type Fault } from './diagnostics/report';
import { inMebibytes, LIMITS } from './limits';
import { limitFault } from './size';
import { SourceFile } from './source';
import type { Diagnostic } from './types';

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
  if (blob.size > LIMITS.irBytes) {
    return {
      diagnostics: [
        toDiagnostic(limitFault(fileName, `the file is larger than ${inMebibytes(LIMITS.irBytes)}`)),
      ],
    };
  }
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
