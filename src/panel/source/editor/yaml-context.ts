/** Where a cursor stands in YAML. It goes by indentation, because text that is being typed rarely parses. */

export interface YamlContext {
  /** The keys that lead here, outermost first. Lists add nothing. */
  path: string[];
  /** Whether a key may stand here, and whether a value may. At the start of a list item, both may. */
  takesKey: boolean;
  takesValue: boolean;
  /** The scalar up to the cursor, without its opening quote. */
  text: string;
  /** The line, from 1, that starts the entry of the top-level list which the cursor is in. */
  entryLine: number;
}

const LEAD = /^ *(?:-(?: +|$))*/;
const KEY = /^(?:([\w$.-]+)|"([^"]*)"|'([^']*)'):(?= |$)/;
const QUOTED = /^(?:"(?:\\.|[^"\\])*("?)|'(?:''|[^'])*('?))/;
const PLAIN_IN_FLOW = /^[^,\]}]*/;

interface Level {
  bracket?: string;
  key?: string;
}

/** The collections that are open at the end of a line, and the scalar that is unfinished there. */
function scanLine(line: string): { levels: Level[]; text?: string } {
  const levels: Level[] = [{}];
  let rest = line.replace(LEAD, '');
  while ((rest = rest.trimStart())) {
    const level = levels.at(-1)!;
    const key = level.key === undefined ? KEY.exec(rest) : null;
    let length = 1;
    if (rest[0] === '#') return { levels };
    if (key) [level.key, length] = [key[1] ?? key[2] ?? key[3], key[0].length];
    else if (rest[0] === '{' || rest[0] === '[') levels.push({ bracket: rest[0] });
    else if (level.bracket && rest[0] === ',') level.key = undefined;
    else if (level.bracket && (rest[0] === '}' || rest[0] === ']')) levels.pop();
    else {
      const quoted = QUOTED.exec(rest);
      length = (quoted ?? (level.bracket ? PLAIN_IN_FLOW.exec(rest)! : [rest]))[0]!.length;
      if (length === rest.length) {
        if (quoted) return { levels, text: quoted[1] || quoted[2] ? undefined : rest.slice(1) };
        return { levels, text: rest.includes(' #') ? undefined : rest };
      }
    }
    rest = rest.slice(length);
  }
  return { levels, text: /[:,\]}"']$/.test(line) ? undefined : '' };
}

const keysOf = (levels: Level[]): string[] => levels.flatMap(({ key }) => key ?? []);

/** `before` is the text up to the cursor. Undefined in a comment, in a block of text, and after a scalar. */
export function yamlContext(before: string): YamlContext | undefined {
  const lines = before.split('\n');
  const line = lines.at(-1)!;
  const { levels, text } = scanLine(line);
  if (text === undefined) return undefined;

  const path = keysOf(levels);
  let lead = LEAD.exec(line)![0];
  const isItem = lead.includes('-');
  let entryLine = lines.length;
  let isEntryFound = isItem;
  for (let at = lines.length - 2; at >= 0 && lead; at--) {
    const above = lines[at]!;
    const aboveLead = LEAD.exec(above)![0];
    if (/^\s*(#|$)/.test(above) || aboveLead.length > lead.length) continue;
    if (aboveLead.length < lead.length) {
      if (/: +[|>][-+\d]* *$/.test(above)) return undefined;
      path.unshift(...keysOf(scanLine(above).levels));
      lead = aboveLead;
      isEntryFound = false;
    }
    if (!isEntryFound && aboveLead.includes('-')) [entryLine, isEntryFound] = [at + 1, true];
  }

  const { key, bracket } = levels.at(-1)!;
  const takesKey = key === undefined && bracket !== '[';
  return { path, text, entryLine, takesKey, takesValue: !takesKey || (isItem && !bracket) };
}

/** The column for a line after this one, if this one has a key and leaves no bracket open. */
export function columnAfter(line: string): number | undefined {
  const [level, open] = scanLine(line).levels;
  if (level!.key === undefined || open) return undefined;
  const awaitsValue = /:( +[|>][-+\d]*)? *( #.*)?$/.test(line);
  const lead = LEAD.exec(line)![0];
  // A step that is whole on its line is followed by another.
  if (lead.includes('-') && line.endsWith('}')) return lead.lastIndexOf('-');
  return lead.length + (awaitsValue ? 2 : 0);
}
