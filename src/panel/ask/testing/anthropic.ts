/** The Messages API, as a model answers it that always thinks and binds its thinking to what came before. */
import { argumentsOf, checkJsonTools, event, need, pieces } from './rules';

const ERRORS = { 401: 'authentication_error', 404: 'not_found_error', 429: 'rate_limit_error' };

const blocksOf = (message, type) => message?.content.filter((block) => block.type === type) ?? [];

const prefixOf = ({ system, tools, messages }, end) =>
  JSON.stringify([system, tools, messages.slice(0, end)]);

export const anthropic = {
  base: '/v1',
  endpoint: /^\/v1\/messages$/,
  keyOf: (headers) => headers['x-api-key'],
  refusal: (status, message) => [
    status,
    { type: 'error', error: { type: ERRORS[status] ?? 'invalid_request_error', message } },
  ],

  read(body, { headers, signed }) {
    const { messages, max_tokens } = body;
    need(headers['anthropic-version'], 'anthropic-version: header is required');
    need(
      !headers.origin || headers['anthropic-dangerous-direct-browser-access'] === 'true',
      "CORS requests must set 'anthropic-dangerous-direct-browser-access' header",
      401,
    );
    need(max_tokens > 0, 'max_tokens: Field required');
    const tools = (body.tools ?? []).map(({ input_schema, ...tool }) => ({ ...tool, schema: input_schema }));
    checkJsonTools(tools);
    for (const name of tools.flatMap(({ schema }) => Object.keys(schema.properties ?? {})))
      need(/^[\w.-]{1,64}$/.test(name), "Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'");

    need(messages.at(-1).role === 'user', 'The conversation must end with a user message.');
    messages.forEach((message, at) => {
      need(message.content.length, `messages.${at}: all messages must have non-empty content`);
      for (const { text } of blocksOf(message, 'text'))
        need(text.trim(), 'text content blocks must be non-empty');
      const asked = blocksOf(messages[at - 1], 'tool_use').map(({ id }) => id);
      const answered = message.content.slice(0, blocksOf(message, 'tool_result').length);
      need(
        String(asked) === String(answered.map((block) => block.tool_use_id)),
        `messages.${at}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after`,
      );
      for (const { signature } of blocksOf(message, 'thinking'))
        need(
          signed.get(signature) === prefixOf(body, at),
          `messages.${at}: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation.`,
        );
    });
    return {
      tools,
      results: messages.flatMap((one) => blocksOf(one, 'tool_result').map(({ content }) => content)),
    };
  },

  stream({ text = '', calls = [], isCutShort }, { body, sign, newId, usage }) {
    const send = (type, fields = {}) => event({ type, ...fields }, type);
    const blocks = [
      [{ type: 'thinking', thinking: '' }, [{ type: 'signature_delta', signature: sign(prefixOf(body)) }]],
      ...(text
        ? [[{ type: 'text', text: '' }, pieces(text).map((text) => ({ type: 'text_delta', text }))]]
        : []),
      ...calls.map((call) => [
        { type: 'tool_use', id: newId('toolu'), name: call.name, input: {} },
        (call.args ? pieces(argumentsOf(call)) : ['']).map((partial_json) => ({
          type: 'input_json_delta',
          partial_json,
        })),
      ]),
    ];
    const message = { id: newId('msg'), type: 'message', role: 'assistant', model: body.model, content: [] };
    const stop_reason = isCutShort ? 'max_tokens' : calls.length ? 'tool_use' : 'end_turn';
    return [
      send('message_start', {
        message: { ...message, usage: { input_tokens: usage.input, output_tokens: 1 } },
      }),
      send('ping'),
      ...blocks.flatMap(([content_block, deltas], index) => [
        send('content_block_start', { index, content_block }),
        ...deltas.map((delta) => send('content_block_delta', { index, delta })),
        send('content_block_stop', { index }),
      ]),
      send('message_delta', {
        delta: { stop_reason, stop_sequence: null },
        usage: { output_tokens: usage.output },
      }) + send('message_stop'),
    ];
  },
};
