/** Takes the place of `engine/input/relay.ts` in the runtime's build, which is in the page's world already. */
export const isRelayed = (): boolean => false;

export function serveRelay(): void {}
