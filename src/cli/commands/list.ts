import type { OfferedTool } from '../../extension/messages';
import { attachedPage, type AttachFlags } from '../attach/session';
import { columns, print, printJson, shellWord, warn } from '../output';
import { firstSentence } from '../project/sentence';
import { requireSession } from '../session/locate';
import type { PageState } from '../session/protocol';

const surfaceName = ({ surface }: PageState): string => (surface === 'native' ? 'native' : 'polyfill');

function signature({ name, inputSchema }: OfferedTool): string {
  const { properties, required } = (inputSchema ?? {}) as { properties?: object; required?: unknown };
  const isRequired = (param: string): boolean => Array.isArray(required) && required.includes(param);
  const params = Object.keys(properties ?? {}).map((param) => (isRequired(param) ? param : `${param}?`));
  return `${name}(${params.join(', ')})`;
}

/** Why the page lacks tools that one might expect on it. */
function remarks(page: PageState): string[] {
  const { url, origin, enabled, connection, problem, view, absent } = page;
  if (connection === 'untouchable') return [`The page cannot be given tools: ${problem ?? url}`];
  if (!enabled) {
    const advice = origin ? ` To enable it, run \`sightkick browser\` with --url ${shellWord(origin)}` : '';
    return [`The layer is not enabled on ${origin ?? url}.${advice}`];
  }
  if (connection === 'no-script') return [`${url} did not load, or Sightkick is paused.`];
  const heldBack = absent.filter(({ reason }) => reason !== 'route');
  return [
    ...(view === undefined ? [`No view matches ${url}.`] : []),
    ...heldBack.map(({ name, detail }) => `${name} is not offered: ${detail}`),
  ];
}

export function describePage(page: PageState): string {
  const { surface, offered } = page;
  const heading = `WebMCP (${surfaceName(page)}) — ${offered.length} tool(s)${offered.length ? ':' : ''}`;
  const tools = columns(offered.map((tool) => [signature(tool), firstSentence(tool.description)]));
  return [...(surface ? [heading] : []), ...tools, ...remarks(page)].join('\n');
}

export async function list(dir: string | undefined, flags: AttachFlags & { json?: boolean }): Promise<void> {
  const page = await (flags.attach ? attachedPage(flags) : (await requireSession(dir)).page());
  warn(page.warnings);
  if (!flags.json) return print(describePage(page));
  printJson({
    url: page.url,
    view: page.view ?? null,
    webmcp: page.surface ? surfaceName(page) : null,
    tools: page.offered.map(({ name, description, inputSchema, outputSchema, annotations }) => ({
      name,
      description,
      inputSchema,
      outputSchema,
      annotations,
    })),
    absent: page.absent.map(({ name, reason, detail }) => ({ name, reason, detail })),
    message: remarks(page).join('\n') || undefined,
  });
}
