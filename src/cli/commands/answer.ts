import { messageOf } from '../../extension/rpc';
import { print, printJson } from '../output';

export interface JsonFlag {
  json?: boolean;
}

export interface Answer {
  data: object;
  text: string;
  /** True, if left out. */
  ok?: boolean;
}

/** With `--json`, stdout is one object with `ok`, also after a failure. */
export async function answer({ json }: JsonFlag, work: () => Promise<Answer>): Promise<void> {
  const {
    data,
    text,
    ok = true,
  } = await work().catch((error: unknown) => {
    if (json) printJson({ ok: false, error: messageOf(error) });
    throw error;
  });
  if (json) printJson({ ok, ...data });
  else print(text);
  if (!ok) process.exitCode = 1;
}
