/** Arrow functions compress better than declarations, and no minifier turns one into the other. */
import { parseAst, type Plugin } from 'vite';

/** A statement that only defines something to call later, and its name. */
const DEFINITION =
  /^(?:export )?(?:(?:async )?function\*? |class |const (?=\w+ = (?:async )?\([^)]*\) =>))(\w+)/;
const NEEDS_OWN_SCOPE = /\b(this|arguments)[.,)[]/;

export const asArrows: Plugin = {
  name: 'as-arrows',
  enforce: 'post',
  transform(code, id) {
    if (!id.endsWith('.ts')) return;
    const { body } = parseAst(code);
    const texts = body.map(({ start, end }) => code.slice(start, end));
    const names = new Set(texts.map((text) => DEFINITION.exec(text)?.[1]));
    let needsHoisting = false;
    const statements = body.map((statement, at) => {
      const text = texts[at]!;
      // What runs as the module loads may call a function that is declared further down.
      needsHoisting ||= !DEFINITION.test(text) && text.split(/\W+/).some((word) => names.has(word));
      const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
      if (needsHoisting || node?.type !== 'FunctionDeclaration') return text;
      if (node.generator || NEEDS_OWN_SCOPE.test(text)) return text;
      const params = code.slice(node.id!.end, node.body!.start);
      const arrow = `${node.async ? 'async' : ''}${params} => ${code.slice(node.body!.start, node.end)}`;
      return `${node === statement ? '' : 'export '}const ${node.id!.name} = ${arrow};`;
    });
    return { code: statements.join('\n'), map: null };
  },
};
