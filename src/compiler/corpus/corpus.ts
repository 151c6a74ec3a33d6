import type { PrivacyRule } from '../../ir/types';
import { among, quote, type Report } from '../diagnostics/report';
import { readFolder, type LostNames } from '../folder';
import { CORPUS_FILE, type SignalEntry } from '../format/corpus';
import { placeOf, type SourceFile } from '../source';
import { spanIn } from '../yaml/nodes';
import type { ParseCache } from '../yaml/parse';
import { compileProperties } from './extract';
import { Flattener } from './flatten';
import type { Component, Signal, View } from './model';
import { originsOf } from './origins';
import { privacyRules, refuseLostPrivacy } from './privacy';
import { Scope } from './scope';
import { indexViews, readView, viewFinder } from './views';

const isToolingFile = ({ path }: SourceFile): boolean => /(?:^|\/)(?:config|survey)\.ya?ml$/i.test(path);

/** A `.sightmap/` folder, flattened and indexed. Its faults are warnings until a tool depends on them. */
export class Corpus {
  readonly views: View[];
  readonly viewsByName: Map<string, View>;
  /** Those of the views, then the globals. */
  readonly components: Component[];
  readonly globals: Scope;
  readonly signals = new Map<string, Signal>();
  readonly privacy: PrivacyRule[];
  readonly origins: string[];
  readonly lost: LostNames;
  readonly #scopes = new Map<View | undefined, Scope>();
  #findView?: (url: string) => View | undefined;

  constructor(sources: SourceFile[], report: Report, cache?: ParseCache) {
    const { contents: files, lost } = readFolder(
      sources,
      {
        shape: CORPUS_FILE,
        syntaxCode: 'build.corpus-load',
        kindCode: 'field-type-invalid',
        strict: false,
        allowUnknownKeys: isToolingFile,
        onDropped: (...dropped) => refuseLostPrivacy(report, ...dropped),
      },
      report,
      cache,
    );
    this.lost = lost;

    for (const { version } of files) {
      if (!version || Number(version.value) === 1 || isToolingFile(version.file)) continue;
      report.warn('unsupported-version', spanIn(version), `expected version 1, not ${quote(version.value)}`);
    }
    const flattener = new Flattener(files, lost, report);
    const globals = files.flatMap((file) => flattener.flatten(file.components));
    const views = files.flatMap((file) =>
      (file.views ?? []).map((entry) => {
        const view = readView(entry, file, report);
        view.components = flattener.flatten(entry.components, view);
        return view;
      }),
    );
    this.views = views.filter(({ name }) => name.value);
    this.viewsByName = indexViews(views, report);
    this.globals = new Scope(globals);
    this.components = [...views.flatMap(({ components }) => components), ...globals];
    compileProperties(this.components, report);
    this.privacy = privacyRules(this.components, report);
    this.origins = originsOf(files, views, report);
    for (const signal of files.flatMap(({ signals = [] }) => signals)) this.#addSignal(signal, report);
  }

  /** The components of one view, or of all views. */
  scope(view: View | undefined): Scope {
    let scope = this.#scopes.get(view);
    if (!scope) {
      scope = new Scope(view?.components ?? this.components.filter((component) => component.view));
      this.#scopes.set(view, scope);
    }
    return scope;
  }

  viewAt(url: string): View | undefined {
    return (this.#findView ??= viewFinder(this.views))(url);
  }

  #addSignal({ name, ref, faults }: SignalEntry, report: Report): void {
    if (!name) return;
    const first = this.signals.get(name.value);
    if (first) {
      const message = `the signal ${quote(name.value)} is already declared at ${placeOf(first.name)}; tools get that one`;
      report.warn('merge-collision-signal', spanIn(name), message);
      return;
    }
    const signal: Signal = { name, fault: faults?.get('ref') };
    this.signals.set(name.value, signal);
    if (!ref) return;
    const component = this.globals.named(ref.value)[0] ?? this.scope(undefined).named(ref.value)[0];
    const view = this.viewsByName.get(ref.value);
    if (component && view) {
      const message = `${quote(ref.value)} names both a component and a view`;
      signal.fault = report.warn('signal-ref-ambiguous', spanIn(ref), message);
    } else if (component || view) {
      Object.assign(signal, { component, view, fault: (component ?? view)!.fault });
    } else {
      const names = (): string[] => [...this.components.map((each) => each.name), ...this.viewsByName.keys()];
      const message = `no component or view is named ${quote(ref.value)}`;
      signal.fault =
        this.lost.faultOf(ref.value) ??
        report.warn('signal-ref-unresolved', spanIn(ref), message, among(ref.value, names));
    }
  }
}
