/** OpenAI's Responses API, as a reasoning model answers it, and the Chat Completions API that others copy. */
import { argumentsOf, checkJsonTools, event, need, pieces } from './rules';

const common = {
  base: '/v1',
  keyOf: (headers) => headers.authorization?.replace(/^Bearer /, ''),
  refusal: (status, message) => [
    status,
    { error: { message, type: 'invalid_request_error', param: null, code: null } },
  ],
};

function toolsOf(functions) {
  const tools = functions.map(({ parameters, ...tool }) => ({ ...tool, schema: parameters }));
  checkJsonTools(tools);
  return tools;
}

export const openai = {
  ...common,
  endpoint: /^\/v1\/responses$/,

  read({ input, store, tools = [] }, { signed }) {
    const ofType = (type) => input.filter((item) => item.type === type);
    const idsOf = (type) => String(ofType(type).map(({ call_id }) => call_id));
    need(idsOf('function_call') === idsOf('function_call_output'), 'No tool output found for function call.');
    need(
      store !== false || !ofType('item_reference').length,
      'Items are not persisted when `store` is false.',
      404,
    );
    for (const { encrypted_content } of ofType('reasoning'))
      need(signed.has(encrypted_content), 'The encrypted content could not be verified.');
    input.forEach((item, at) => {
      const isFirstOfReply = input[at - 1]?.role === 'user' || input[at - 1]?.type === 'function_call_output';
      need(
        !(item.type === 'function_call' && item.id && isFirstOfReply),
        "Item of type 'function_call' was provided without its required 'reasoning' item.",
      );
    });
    return { tools: toolsOf(tools), results: ofType('function_call_output').map(({ output }) => output) };
  },

  stream({ text = '', calls = [], isCutShort }, { body, sign, newId, usage }) {
    let sequence_number = 0;
    const send = (type, fields) => event({ type, sequence_number: sequence_number++, ...fields }, type);
    const encrypted = body.include?.includes('reasoning.encrypted_content') && { encrypted_content: sign() };
    const items = [
      { item: { type: 'reasoning', id: newId('rs'), summary: [] }, whole: encrypted },
      text && {
        item: { type: 'message', id: newId('msg'), role: 'assistant', content: [] },
        deltas: ['response.output_text.delta', text],
        whole: { content: [{ type: 'output_text', text, annotations: [] }] },
      },
      ...calls.map((call) => ({
        item: {
          type: 'function_call',
          id: newId('fc'),
          call_id: newId('call'),
          name: call.name,
          arguments: '',
        },
        deltas: ['response.function_call_arguments.delta', argumentsOf(call)],
        whole: { arguments: argumentsOf(call) },
      })),
    ].filter(Boolean);
    const response = { id: newId('resp'), object: 'response', created_at: 1, model: body.model };
    return [
      send('response.created', { response }),
      ...items.flatMap(({ item, deltas: [type, content = ''] = [], whole }, output_index) => [
        send('response.output_item.added', { output_index, item }),
        ...pieces(content).map((delta) => send(type, { item_id: item.id, output_index, delta })),
        send('response.output_item.done', { output_index, item: { ...item, ...whole, status: 'completed' } }),
      ]),
      send(isCutShort ? 'response.incomplete' : 'response.completed', {
        response: {
          ...response,
          incomplete_details: isCutShort ? { reason: 'max_output_tokens' } : null,
          usage: { input_tokens: usage.input, output_tokens: usage.output },
        },
      }),
    ];
  },
};

/** It signs its calls as Gemini's compatible address does. */
export const compatible = {
  ...common,
  endpoint: /^\/v1\/chat\/completions$/,

  read({ messages, tools }, { signed }) {
    need(tools?.length !== 0, "Invalid 'tools': empty array.");
    let unanswered = [];
    for (const { role, tool_calls = [], tool_call_id } of [...messages, {}]) {
      if (role === 'tool') {
        need(unanswered.shift() === tool_call_id, "A 'tool' message must answer a preceding 'tool_calls'.");
        continue;
      }
      need(!unanswered.length, "An assistant message with 'tool_calls' must be followed by tool messages.");
      unanswered = tool_calls.map(({ id }) => id);
      const signature = tool_calls[0]?.extra_content?.google.thought_signature;
      need(!tool_calls.length || signed.has(signature), 'Function call is missing a thought_signature.');
    }
    return {
      tools: toolsOf((tools ?? []).map((tool) => tool.function)),
      results: messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
    };
  },

  stream({ text = '', calls = [], isCutShort }, { body, sign, newId, usage }) {
    const head = { id: newId('chatcmpl'), object: 'chat.completion.chunk', created: 1, model: body.model };
    const chunk = (delta, finish_reason = null) =>
      event({ ...head, choices: [{ index: 0, delta, finish_reason }] });
    const counts = { prompt_tokens: usage.input, completion_tokens: usage.output };
    return [
      chunk({ role: 'assistant', content: '' }),
      ...pieces(text).map((content) => chunk({ content })),
      ...calls.flatMap((call, index) => {
        const signature = index === 0 && { extra_content: { google: { thought_signature: sign() } } };
        const start = { id: newId('call'), type: 'function', function: { name: call.name, arguments: '' } };
        const rest = pieces(argumentsOf(call)).map((piece) => ({ function: { arguments: piece } }));
        return [{ ...start, ...signature }, ...rest].map((part) =>
          chunk({ tool_calls: [{ index, ...part }] }),
        );
      }),
      chunk({}, isCutShort ? 'length' : calls.length ? 'tool_calls' : 'stop') +
        (body.stream_options?.include_usage ? event({ ...head, choices: [], usage: counts }) : '') +
        event('[DONE]'),
    ];
  },
};
