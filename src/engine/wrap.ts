/** Replaces a method with one that looks the same and runs `apply`. False if the page has frozen it. */
export function wrap(
  owner: object,
  name: string,
  apply: (proceed: () => unknown, args: unknown[], self: unknown) => unknown,
): boolean {
  const original = (owner as Record<string, unknown>)[name];
  if (typeof original !== 'function') return false;
  const handler: ProxyHandler<typeof original> = {
    apply: (target, self, args) => apply(() => Reflect.apply(target, self, args), args, self),
  };
  return Reflect.set(owner, name, new Proxy(original, handler));
}
