/** A model on loopback that says what a test tells it to, and refuses what its provider would. */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { anthropic } from './anthropic';
import { gemini } from './gemini';
import { compatible, openai } from './openai';
import { need, Refusal } from './rules';

const FORMATS = { gemini, anthropic, openai, compatible };
const MODELS = {
  gemini: 'gemini-3-scripted',
  anthropic: 'claude-scripted',
  openai: 'gpt-5-scripted',
  compatible: 'scripted',
};

export const PROVIDER_NAMES = Object.keys(FORMATS);
export const KEY = 'scripted-key-7f3a9c';
export const USAGE = { input: 400, output: 25 };

export const call = (name, args = undefined, text = undefined) => ({ text, calls: [{ name, args }] });

/**
 * Each request takes the next step of `script`: a reply, or a function from the request to one. A reply has
 * `text` and `calls`, or an error's `status`. Its `ending` may `drop` the connection, `close` it early or `hang`.
 * A request is `{tools, results, last, body, raw, headers}`, where `last` is the latest envelope.
 */
export async function startModel(provider, script = []) {
  const format = FORMATS[provider];
  const [requests, refusals, signed] = [[], [], new Map()];
  const newId = (prefix) => `${prefix}_${randomBytes(8).toString('hex')}`;
  function sign(subject) {
    const signature = randomBytes(24).toString('base64');
    signed.set(signature, subject);
    return signature;
  }

  async function answer(request, response) {
    const { headers, url } = request;
    const raw = await readText(request);
    need(request.method === 'POST' && format.endpoint.test(url), `Nothing is at ${url}`, 404);
    need(format.keyOf(headers) === KEY, `Incorrect API key provided: ${format.keyOf(headers)}`, 401);
    const body = JSON.parse(raw);
    const { tools, results: texts } = format.read(body, { headers, signed });
    const results = texts.map((text) => JSON.parse(text));
    const seen = { tools, results, last: results.at(-1)?.untrusted_page_content, body, raw, headers };
    requests.push(seen);

    const step = script.shift();
    need(step, 'The script has ended.', 500);
    const reply = typeof step === 'function' ? await step(seen) : step;
    for (const [name, value] of Object.entries(reply.headers ?? {})) response.setHeader(name, value);
    need(!reply.status, reply.message, reply.status);
    const events = format.stream(reply, { body, sign, newId, usage: USAGE });
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (!reply.ending) return void response.end(events.join(''));
    // All has come but the word that the reply is whole.
    response.write(events.slice(0, -1).join(''), () => {
      if (reply.ending === 'drop') response.destroy();
      if (reply.ending === 'close') response.end();
    });
  }

  const server = createServer((request, response) =>
    answer(request, response).catch((error) => {
      refusals.push(error.message);
      const [status, body] = format.refusal(error instanceof Refusal ? error.status : 500, error.message);
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return {
    ...{ script, requests, refusals, host },
    settings: {
      provider,
      address: `http://${host}${format.base}`,
      model: MODELS[provider],
      key: KEY,
      maxTurns: 20,
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
