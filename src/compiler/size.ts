import type { Fault } from './diagnostics/report';
import { inMebibytes, LIMITS } from './limits';
import { SourceFile } from './source';

export const limitFault = (path: string, message: string): Fault => ({
  code: 'limit.exceeded',
  at: new SourceFile(path).span(),
  message,
});

export const fileSizeFault = (path: string, size: number, limit: number): Fault | undefined =>
  size > limit ? limitFault(path, `the file is larger than ${inMebibytes(limit)}`) : undefined;

/** The first limit on the size or the number of source files that these pass. */
export function sizeFault(files: { path: string; size: number }[]): Fault | undefined {
  let total = 0;
  for (const [index, { path, size }] of files.entries()) {
    total += size;
    if (size > LIMITS.fileBytes) return fileSizeFault(path, size, LIMITS.fileBytes);
    if (index === LIMITS.files)
      return limitFault(path, `the layer and its corpus have more than ${LIMITS.files} files`);
    if (total > LIMITS.projectBytes) {
      return limitFault(
        path,
        `the layer and its corpus are larger than ${inMebibytes(LIMITS.projectBytes)} together`,
      );
    }
  }
  return undefined;
}
