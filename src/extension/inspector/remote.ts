import type { Remote } from '../messages';
import { connectOnDemand } from '../rpc';
import { CHANNEL, type InspectorCommands } from './commands';
import file from './inspector?iife';

/** The inspector's plain commands, for the worker. A panel uses `Inspector`. */
export const connectToInspector = (tabId: number): Remote<InspectorCommands> =>
  connectOnDemand<InspectorCommands>(CHANNEL, tabId, file);
