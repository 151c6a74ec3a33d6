import { withoutContents } from '../../ir/file';
import { soleParam } from '../../ir/template';
import type { Checkpoint } from './handover';
import { stepsLeft } from './plan';

/** A checkpoint has little room, so it carries a file once, and only while an `upload` is still to come for it. */
export function withoutSpentFiles({ call, progress }: Checkpoint): Checkpoint {
  if (!progress.args) return { call, progress };
  const needed = stepsLeft(call.tool, progress).map(({ op, value }) => op === 'upload' && soleParam(value));
  return {
    call: { ...call, args: withoutContents(call.args) },
    progress: { ...progress, args: withoutContents(progress.args, (param) => !needed.includes(param)) },
  };
}
