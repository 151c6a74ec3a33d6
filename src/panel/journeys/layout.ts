import { Graph as Dagre, layout } from '@dagrejs/dagre';
import type { Graph, Link } from './graph';

/** Wide enough for the name and its marks, within limits. */
const sizeOf = (name: string): { width: number; height: number } => ({
  width: Math.min(Math.max(164, name.length * 7.3 + 50), 280),
  height: 60,
});

/** Room above a group's nodes for its view's name. */
const GROUP_HEAD = 22;
const GROUP_PADDING = 8;

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Drawing {
  width: number;
  height: number;
  nodes: { name: string; box: Box }[];
  groups: { view: string; box: Box }[];
  links: (Link & { path: string })[];
}

interface Point {
  x: number;
  y: number;
}

/** A curve from the first point to the last that the others pull on. */
function curveThrough(points: Point[]): string {
  const at = ({ x, y }: Point): string => `${x},${y}`;
  const bends = points.slice(1, -1).map((point, i, inner) => {
    const next = inner[i + 1];
    return `Q${at(point)} ${at(next ? { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 } : points.at(-1)!)}`;
  });
  return `M${at(points[0]!)} ${bends.join(' ')}`;
}

function around(boxes: Box[]): Box {
  const left = Math.min(...boxes.map((box) => box.left)) - GROUP_PADDING;
  const top = Math.min(...boxes.map((box) => box.top)) - GROUP_HEAD;
  const right = Math.max(...boxes.map((box) => box.left + box.width)) + GROUP_PADDING;
  const bottom = Math.max(...boxes.map((box) => box.top + box.height)) + GROUP_PADDING;
  return { left, top, width: right - left, height: bottom - top };
}

export function draw({ nodes, links }: Graph, direction: 'LR' | 'TB'): Drawing {
  // Tool and view names are the user's, so the layout only sees numbers.
  const ids = new Map(nodes.map(({ name }, i) => [name, `n${i}`]));
  const views = [...new Set(nodes.flatMap(({ view }) => view ?? []))];
  const dagre = new Dagre({ compound: true });
  dagre.setGraph({
    rankdir: direction,
    nodesep: 24,
    edgesep: 16,
    ranksep: 20,
    marginx: 4,
    marginy: 8,
  });
  views.forEach((_, i) => dagre.setNode(`g${i}`, {}));
  for (const { name, view } of nodes) {
    dagre.setNode(ids.get(name)!, sizeOf(name));
    if (view !== undefined) dagre.setParent(ids.get(name)!, `g${views.indexOf(view)}`);
  }
  for (const { from, to } of links) dagre.setEdge(ids.get(from)!, ids.get(to)!, {});
  layout(dagre);

  const boxOf = (name: string): Box => {
    const { x, y, width, height } = dagre.node(ids.get(name)!);
    return { left: x - width / 2, top: y - height / 2, width, height };
  };
  const start = direction === 'LR' ? 'left' : 'top';
  const inReadingOrder = (a: { box: Box }, b: { box: Box }): number => a.box[start] - b.box[start];
  return {
    width: dagre.graph().width,
    height: dagre.graph().height,
    nodes: nodes.map(({ name }) => ({ name, box: boxOf(name) })).sort(inReadingOrder),
    groups: views
      .map((view) => ({
        view,
        box: around(nodes.filter((node) => node.view === view).map(({ name }) => boxOf(name))),
      }))
      .sort(inReadingOrder),
    links: links.map((link) => ({
      ...link,
      path: curveThrough(dagre.edge(ids.get(link.from)!, ids.get(link.to)!).points),
    })),
  };
}
