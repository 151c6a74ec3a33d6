/** Takes the place of `engine/query/restyling.ts` in the runtime's build, which has no room for it. Each cell is asked. */
export const isTextAsWritten = (): boolean => false;
