/** The page's tools as the model gets them, and the way back from its calls. */
import type { LanguageModelV3FunctionTool } from '@ai-sdk/provider';
import { Names } from '../../../ir/strict-names';
import { paramsOf } from '../../../ir/strict-params';
import type { Arguments } from '../../form/fields';
import { toolKey, type ToolRef } from '../../state/tool-ref';
import type { PageTool } from './page';
import { portableSchema } from './portable-schema';
import { secretSlots, withoutSecretParams, withSlots, type SecretSlot } from './secret-params';

export interface ModelTool {
  tool: PageTool;
  definition: LanguageModelV3FunctionTool;
  /** The model's arguments under the page's names, less any secret, and the secrets that the person is to add. */
  accept(given: Arguments): { args: Arguments; slots: SecretSlot[] };
}

/** A tool keeps its name for the whole conversation. */
export class Offers {
  readonly #names = new Names();

  namesOf(tools: ToolRef[]): string[] {
    // Gemini wants a letter or an underscore first.
    return this.#names.give(
      tools.map((tool) => ({ key: toolKey(tool), name: tool.name.replace(/^(?=[\d-])/, '_') })),
    );
  }

  /** `mask` hides the person's secrets, which a page's own tool may repeat in what it says of itself. */
  of(tools: PageTool[], mask: (text: string) => string): ModelTool[] {
    const names = this.namesOf(tools);
    return tools.map((tool, at) => {
      const maskPages = tool.layerId === undefined ? mask : String;
      const whole = portableSchema(tool.schema, maskPages);
      const hidden = new Set<string>();
      const params = paramsOf(withoutSecretParams(whole, tool.secrecy, (name) => hidden.add(name)));
      const aside = hidden.size
        ? ` (When you call this, the person is asked in private for: ${[...hidden].join(', ')}.)`
        : '';
      return {
        tool,
        definition: {
          type: 'function',
          name: names[at]!,
          description: maskPages(tool.description) + aside,
          inputSchema: params.inputSchema,
          // OpenAI's default would make every optional param required.
          strict: false,
        },
        accept(given) {
          const args = params.toArguments(given);
          const slots = secretSlots(whole, args, tool.secrecy);
          return { args: withSlots(args, slots, {}), slots };
        },
      };
    });
  }
}
