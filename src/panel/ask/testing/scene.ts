import { onTestFinished } from 'vitest';
import { Conversation } from '../loop/conversation';
import { callsIn } from '../loop/transcript';
import { startModel } from './scripted-model';

export const tool = (name, effect = 'read', more = {}) => ({
  name,
  layerId: 'layer',
  description: `About ${name}.`,
  effect,
  secrecy: { marked: [] },
  run: () => ({ ok: true }),
  ...more,
});

export const takes = (properties, required = []) => ({ schema: { type: 'object', properties, required } });

/** A conversation between a scripted model and a page of plain functions. The person gives `answers` in order. */
export async function scene({ provider = 'compatible', tools = [], script = [], answers = [] }) {
  const model = await startModel(provider, script);
  onTestFinished(model.close);
  const [ran, questions] = [[], []];
  const page = {
    sight: { url: 'https://shop.test/', origin: 'https://shop.test', isChosen: true, tools },
    look: async () => ({ ...page.sight }),
    async call({ tool, args, signal }) {
      ran.push([tool.name, args]);
      return tool.run(args, signal);
    },
  };
  const around = { page, secrets: new Set(), givesGuidance: () => true };

  function begin() {
    const conversation = new Conversation(around);
    const { transcript } = conversation;
    transcript.store.subscribe(({ question }, before) => {
      if (!question || question === before.question) return;
      questions.push(question);
      const next = answers.shift() ?? 'nothing';
      const answer = typeof next === 'function' ? next() : next;
      if (answer) question.answer(typeof answer === 'string' ? { allows: answer, secrets: {} } : answer);
    });
    return {
      conversation,
      state: () => transcript.state,
      calls: () => callsIn(transcript.state.entries),
      lastText: () => transcript.state.entries.at(-1).text,
      send: (text = 'Do it', settings = {}) => conversation.send(text, { ...model.settings, ...settings }),
      resume: (settings = {}) => conversation.resume({ ...model.settings, ...settings }),
    };
  }
  return { model, page, around, ran, questions, begin, ...begin() };
}
