/** An edit is compiled and saved once no key has been pressed for this long. */
export const TYPING_PAUSE_MS = 200;
