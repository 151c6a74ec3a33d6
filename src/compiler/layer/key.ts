import { keyNames, keyOfChord, parseKey } from '../../ir/keys';
import { among, quote, type Report } from '../diagnostics/report';
import { spanIn, type Text } from '../yaml/nodes';

/** Reports a `keypress` key that could never be pressed. */
export function checkKey(chord: Text, report: Report): void {
  const { value } = chord;
  if (value.includes('{{')) {
    report.error('compile.keypress', spanIn(chord), 'a key cannot hold {{params}}');
  } else if (!parseKey(value, false)) {
    const key = keyOfChord(value) || value;
    const message = `unknown key name ${quote(key)}; write one character or a name, after any of Control+, Alt+, Shift+ and Meta+`;
    const at = spanIn(chord, value.length - key.length, value.length);
    report.error('compile.keypress', at, message, key.includes('+') ? undefined : among(key, keyNames));
  }
}
