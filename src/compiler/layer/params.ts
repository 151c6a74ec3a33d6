import type { Param, Tool } from '../../ir/types';
import { quote, type Report } from '../diagnostics/report';
import type { ParamEntry } from '../format/layer';
import { keySpan, spanIn } from '../yaml/nodes';

/** As a key of a JSON object, this one is lost or worse in much JavaScript. */
export const RESERVED_KEY = '__proto__';

function compileParam({ type, description, values, faults, node }: ParamEntry, report: Report): Param {
  const param: Param = { type: !type || type.value === 'enum' ? 'string' : type.value };
  if (description?.value) param.description = description.value;
  if (type?.value === 'enum') {
    if (values?.length) param.enum = [...new Set(values.map(({ value }) => value))];
    else if (!report.escalate(faults?.get('values'))) {
      report.error('manifest.param-values', spanIn(type), 'an enum needs a list of values');
    }
  } else if (values && !faults?.has('type')) {
    report.warn('manifest.param-values', keySpan(node, 'values'), 'values has no effect without type: enum');
  }
  return param;
}

export function compileParams(
  entries: ParamEntry[],
  report: Report,
): Pick<Tool, 'inputSchema' | 'secrets' | 'notSecrets'> {
  const byName = new Map<string, ParamEntry>();
  for (const entry of entries) {
    const { name, faults } = entry;
    // A misspelt `secret` would let the value reach the history.
    report.escalate(faults?.get('secret'));
    if (!name) continue;
    if (name.value === RESERVED_KEY)
      report.error('manifest.param-name', spanIn(name), `a param cannot be named ${RESERVED_KEY}`);
    if (byName.has(name.value)) {
      report.warn(
        'manifest.param-dup',
        spanIn(name),
        `the param ${quote(name.value)} is declared twice; the last one is used`,
      );
    }
    byName.set(name.value, entry);
  }
  const params = [...byName];
  const properties = Object.fromEntries(params.map(([name, entry]) => [name, compileParam(entry, report)]));
  const required = params.filter(([, entry]) => entry.required).map(([name]) => name);
  const secrets = params.filter(([, entry]) => entry.secret).map(([name]) => name);
  const notSecrets = params.filter(([, entry]) => entry.secret === false).map(([name]) => name);
  return {
    inputSchema: required.length ? { type: 'object', properties, required } : { type: 'object', properties },
    secrets: secrets.length ? secrets : undefined,
    notSecrets: notSecrets.length ? notSecrets : undefined,
  };
}
