import { create } from 'zustand';
import type { Diagnostic } from '../../compiler/types';
import { messageOf } from '../../extension/rpc';

export type Tone = 'error' | 'warning' | 'info';

interface Notice {
  text: string;
  tone: Tone;
  diagnostics?: Diagnostic[];
}

interface Question {
  title: string;
  detail: string;
  choices: string[];
}

export const useNotices = create<{
  notice?: Notice;
  question?: Question & { answer(choice?: string): void };
}>(() => ({}));

export function notify(text: string, tone: Tone = 'error', diagnostics?: Diagnostic[]): void {
  useNotices.setState({ notice: { text, tone, diagnostics } });
}

export function dismissNotice(): void {
  useNotices.setState({ notice: undefined });
}

/** For work that nothing awaits: a failure is shown, not lost. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => notify(messageOf(error)));
}

/** Resolves to the chosen label, or to undefined if the user cancels. */
export function ask(question: Question): Promise<string | undefined> {
  useNotices.getState().question?.answer();
  return new Promise((resolve) => {
    const answer = (choice?: string): void => {
      useNotices.setState({ question: undefined });
      resolve(choice);
    };
    useNotices.setState({ question: { ...question, answer } });
  });
}
