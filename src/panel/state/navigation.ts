import { create } from 'zustand';
import type { ComponentEntry, Position } from '../../compiler/types';
import type { ToolRef } from './tool-ref';

export const VIEWS = ['tools', 'runs', 'source', 'journeys', 'ask', 'build'] as const;
export type ViewName = (typeof VIEWS)[number];

export type BuildRequest = { kind: 'new-layer' } | { kind: 'repair'; component: ComponentEntry };

export type RecordingPhase = 'starting' | 'recording' | 'review';

interface Navigation {
  view: ViewName;
  /** Each request is a new object, so asking twice for one place is noticed. */
  toolRequest?: ToolRef & { focus: boolean };
  sourceRequest?: { position: Position };
  buildRequest?: BuildRequest;
  runId?: string;
  /** Of a recording that is neither kept nor discarded yet. */
  recordingPhase?: RecordingPhase;
  /** A model's call is waiting for the person's answer. */
  isAskWaiting?: boolean;
}

export const useNavigation = create<Navigation>(() => ({ view: 'tools' }));

export const openView = (view: ViewName): void => useNavigation.setState({ view });

export const openTool = (
  name: string,
  layerId?: string,
  { focus = true, frame }: { focus?: boolean; frame?: number } = {},
): void => useNavigation.setState({ view: 'tools', toolRequest: { name, layerId, frame, focus } });

export const openRun = (runId: string): void => useNavigation.setState({ view: 'runs', runId });

export const openSource = (position: Position): void =>
  useNavigation.setState({ view: 'source', sourceRequest: { position } });

export const openBuild = (buildRequest?: BuildRequest): void =>
  useNavigation.setState({ view: 'build', buildRequest });
