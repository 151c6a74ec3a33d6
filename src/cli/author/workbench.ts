/** A layer's files beside a browser's current page: what every authoring command starts from. */
import { basename } from 'node:path';
import { compileReading } from '../../authoring/check/reading';
import { knownCorpus } from '../../authoring/layer';
import { outlineLines } from '../../authoring/outline/format';
import type { OutlineNode, OutlineOptions } from '../../authoring/outline/types';
import type { KnownCorpus } from '../../authoring/types';
import { viewAt } from '../../authoring/views';
import { compile } from '../../compiler/compile';
import type { Compilation, SourceFiles } from '../../compiler/types';
import type { Looks } from '../../extension/author/protocol';
import type { Evaluation } from '../../extension/inspector/commands';
import type { Remote } from '../../extension/messages';
import { connect } from '../../extension/rpc';
import type { IR } from '../../ir/types';
import type { McpSession } from '../mcp/backend';
import { brokenLayer } from '../project/broken';
import { loadProject, located } from '../project/load';
import type { ProjectPath } from '../project/target';
import type { Session } from '../session/client';
import { checkPage, type PageReport } from './check';

/** A person's own browser tells nothing of earlier runs, and follows no folder. */
export type AuthorSession = McpSession &
  Pick<Session, 'look' | 'sourceOf'> &
  Partial<Pick<Session, 'pastRuns' | 'open'>>;

export interface Source {
  files: SourceFiles;
  compilation: Compilation;
}

export interface Snapshot {
  url: string;
  /** Only the path, if the layer has no other site. */
  address: string;
  title: string;
  view?: string;
  outline: string;
  nodes: OutlineNode[];
  /** What the page was still doing when the time to settle ran out. */
  busy?: string;
}

export class Workbench {
  readonly page: Remote<Looks>;
  /** Masked in every answer, besides those that the session knows. */
  readonly secrets: string[] = [];

  private constructor(
    readonly session: AuthorSession,
    readonly ir: IR,
    /** Absent for a layer that is only an IR. */
    public source: Source | undefined,
    /** Absent for a layer that is stored in the browser. */
    readonly target: ProjectPath | undefined,
    readonly isAttached: boolean,
  ) {
    this.page = connect<Looks>('page', async ({ command, args }) => {
      const request = {
        command: command as keyof Looks,
        args,
        corpus: this.#corpus(),
        secrets: this.secrets,
      };
      return { result: await session.look(request) };
    });
  }

  /** With no `target`, the layer is the one that is enabled on the current page. */
  static async on(session: AuthorSession, target?: ProjectPath, isAttached = false): Promise<Workbench> {
    if (target) {
      // With errors in the folder, a privacy rule that was just saved might not hold.
      const { ir, source, diagnostics } = await loadProject(target);
      if (!ir) throw brokenLayer(located(target, diagnostics));
      return new Workbench(session, ir, source, target, isAttached);
    }
    const [{ origin }, layers] = await Promise.all([session.page({ opensTab: true }), session.layers()]);
    const layer = layers.find(({ origins }) => origins.includes(origin!)) ?? layers[0]!;
    const files = await session.sourceOf(layer.id);
    const compilation = files && compile(files, layer.ir.name);
    const source = compilation?.ir && { files: files!, compilation };
    return new Workbench(session, compilation?.ir ?? layer.ir, source, undefined, isAttached);
  }

  #corpus(): KnownCorpus {
    const { views, privacy } = this.ir;
    return this.source ? knownCorpus(this.source.compilation) : { views, privacy, components: [] };
  }

  requireSource(): Source {
    if (this.source) return this.source;
    throw new Error("this needs the layer's corpus, and an IR has none. Use an app folder");
  }

  requireFolder(): ProjectPath {
    if (this.target) return this.target;
    throw new Error('there is no folder to write to. Run this in an app folder, or name one with --dir');
  }

  compile(files: SourceFiles): Compilation {
    return compile(files, this.target ? basename(this.target.path) : this.ir.name);
  }

  viewAt(url: string): string | undefined {
    return viewAt(this.source?.compilation.info.views ?? this.ir.views, url)?.name;
  }

  async snapshot(options: OutlineOptions = {}): Promise<Snapshot> {
    const { url, title, nodes, busy } = await this.page.outline(options);
    const origins = this.isAttached ? [] : this.source?.compilation.info.origins;
    const { origin } = new URL(url);
    const address = String(origins) === origin ? url.slice(origin.length) : url;
    return {
      url,
      address,
      title,
      view: this.viewAt(url),
      outline: outlineLines(nodes).join('\n'),
      nodes,
      busy,
    };
  }

  async screenshot(): Promise<{ png: Buffer; covered: number }> {
    const { png, covered } = await this.page.screenshot();
    return { png: Buffer.from(png, 'base64'), covered };
  }

  async query(text: string): Promise<Evaluation> {
    const { compilation } = this.requireSource();
    const reading = compileReading(text, { compilation, view: this.viewAt(await this.page.settle()) });
    if (typeof reading !== 'object') throw new Error(reading ?? 'the query is empty');
    return this.page.evaluate(reading);
  }

  check({ tool }: { tool?: string } = {}): Promise<PageReport> {
    return checkPage(this, tool);
  }
}
