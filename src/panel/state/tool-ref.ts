/** Names one tool: a layer's, the page's own, or that of one of its frames. */
export interface ToolRef {
  name: string;
  layerId?: string;
  frame?: number;
}

export const toolKey = ({ name, layerId, frame }: ToolRef): string => `${layerId ?? frame ?? ''}/${name}`;
