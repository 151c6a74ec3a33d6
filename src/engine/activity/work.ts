/** What the tracker in the page's world tells the engine. The page can forge it, and so only delay its own tools. */
import { bridge } from '../bridge';

/** Work belongs to a turn. The load is turn 0, and each action or user's input begins another. */
export const LOAD_TURN = 0;

/** Something that the page is still doing. */
export interface Work {
  /** `task` is whatever will end by itself, and soon: a frame, a message, a script, the load. */
  kind: 'task' | 'timer' | 'request' | 'reply' | 'animation' | 'busy';
  /** For a person: `GET /api/items`. */
  label: string;
  turn: number;
  beganAt: number;
  /** The age at which it is given up. */
  limitMs?: number;
  delayMs?: number;
  /** A timer that follows from typing, with no request between them. */
  isDebounce?: boolean;
  /** Draws nothing, and so never ends, in a hidden tab. */
  needsFrame?: boolean;
  url?: string;
  isWrite?: boolean;
  isStream?: boolean;
}

/** The failure of a write that had a good status, and a body that says no. */
export const REFUSED = 200;

/** A request that has been answered, or has failed. */
export interface Exchange {
  label: string;
  url: string;
  turn: number;
  beganAt: number;
  isWrite: boolean;
  /** An HTTP status of 400 or more, `REFUSED`, or 0 if no usable answer came. Absent on success. */
  failure?: number;
}

export interface Report {
  pending: Work[];
  /** When work last ended, or a turn began. */
  stirredAt: number;
  /** The latest turn in which a request or a message was answered. */
  answeredTurn: number;
  /** The latest turn in which the page did something that leaves no mark in the DOM. */
  effectTurn: number;
}

interface TrackerMessages {
  /** Answers with the new turn. */
  beginTurn(detail: null): number;
  /** As JSON, which crosses between worlds faster. Asks for one `workEnded`, too. */
  reportWork(detail: null): string;
  reportExchanges(detail: null): string;
  /** Whether the code that has just run was background activity. */
  isBackground(detail: null): boolean;
  /** The turn that the code which is running belongs to. Negative for background activity. */
  turnOfCause(detail: null): number;
  /** What the page does for the rest of this task, or until the next turn, is background activity. */
  enterBackground(detail: null): void;
  /** Some lists look for a scroll on a short interval. Makes what those do next part of this turn. */
  heedIntervals(detail: null): void;
  workEnded(detail: null): void;
}

export const tracker = bridge<TrackerMessages>();

const siteOf = (url: string): string | undefined => URL.parse(url)?.hostname.split('.').slice(-2).join('.');

/** Roughly, by the last two labels: enough to tell an app's API from its analytics. */
export const isSameSite = (url: string, other: string): boolean => siteOf(url) === siteOf(other);
