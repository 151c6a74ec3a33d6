/**
 * Makes calls of a refresh take turns, so that an old answer never lands on a newer one.
 * The calls that arrive during one refresh share the next.
 */
export function serial(refresh: () => Promise<void>): () => Promise<void> {
  let last: Promise<void> = Promise.resolve();
  let waiting = false;
  const begin = (): Promise<void> => {
    waiting = false;
    return refresh();
  };
  return () => {
    if (!waiting) last = last.then(begin, begin);
    waiting = true;
    return last;
  };
}
