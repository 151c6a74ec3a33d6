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

/** Calls `adopt` with each new instance of a class, before the page can add a listener to it. */
export function wrapConstructor<Instance>(
  view: object,
  name: string,
  adopt: (instance: Instance) => void,
): void {
  const original = (view as Record<string, unknown>)[name];
  if (typeof original !== 'function') return;
  const wrapped = new Proxy(original, {
    construct(target, args, newTarget) {
      const instance = Reflect.construct(target, args, newTarget) as Instance & object;
      adopt(instance);
      return instance;
    },
  });
  if (Reflect.set(view, name, wrapped)) Reflect.set(original.prototype as object, 'constructor', wrapped);
}
