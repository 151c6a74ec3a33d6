/** Words as they must be typed in a shell, for the commands that we suggest. */

/** A terminal would act on these when they are pasted, quoted or not. */
const CONTROL = /(?!\n)\p{Cc}/gu;

function printed(character: string): string {
  const escapes = Array.from(new TextEncoder().encode(character), (byte) => `\\${byte.toString(8)}`);
  return `'"$(printf '${escapes.join('')}')"'`;
}

export function posixWord(text: string): string {
  if (/^[\w./][\w@%+=:,./-]*$/.test(text)) return text;
  return `'${text.replaceAll("'", `'\\''`).replace(CONTROL, printed)}'`;
}

/** For PowerShell, which takes typographic quotes for plain ones. A usual path suits cmd.exe too. */
export function windowsWord(text: string): string {
  if (/^[a-z_./\\][\w=:./\\-]*$/i.test(text)) return text;
  const escaped = text
    .replace(/["“”„$`]/g, '`$&')
    .replace(/\p{Cc}/gu, (character) => `$([char]${character.charCodeAt(0)})`);
  return `"${escaped}"`;
}
