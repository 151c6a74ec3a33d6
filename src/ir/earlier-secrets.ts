/** A page may show a secret long after the run that was given it. */
import { mapTexts, maskerOf, TELLING_LENGTH, tellingSecrets } from './secrets';

/** What a text holds of a secret, where an excerpt was cut in the middle of it. */
function cutShortIn(text: string, secret: string): string[] {
  const head = secret.slice(0, TELLING_LENGTH);
  return text
    .split('…')
    .slice(0, -1)
    .flatMap((piece) => {
      let at = piece.indexOf(head);
      while (at >= 0 && !secret.startsWith(piece.slice(at))) at = piece.indexOf(head, at + 1);
      return at < 0 ? [] : [piece.slice(at)];
    });
}

/** What there is to mask in some data. A short secret is left out: by now it is likelier to be other text. */
export function earlierSecretsIn(data: unknown, earlier: string[]): string[] {
  const secrets = tellingSecrets(earlier, TELLING_LENGTH);
  if (!secrets.length) return [];
  const json = JSON.stringify(data);
  const shown = secrets.filter((secret) => maskerOf([secret])(json) !== json);
  if (json.includes('…'))
    mapTexts(data, (text) => {
      shown.push(...secrets.flatMap((secret) => cutShortIn(text, secret)));
      return text;
    });
  return shown;
}
