/** Resolves to what `read` gives, once that is not `digest`. It is read again after each `change`. */
export async function nextDigest(
  digest: string,
  read: () => Promise<string>,
  change: () => Promise<unknown>,
): Promise<string> {
  for (;;) {
    // Listening begins before looking, so that no change falls between the two.
    const changed = change();
    changed.catch(() => {});
    const now = await read().catch(() => digest);
    if (now !== digest) return now;
    await changed;
  }
}
