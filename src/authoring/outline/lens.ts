import { Privacy, privacyRules, type PrivacyLevel } from '../../engine/query/privacy';
import { nameOf, type Page } from '../../engine/query/text';
import { Tree, type Root, type ShadowAccess } from '../../engine/query/tree';
import { Lens as PickingLens } from '../page/lens';
import type { KnownCorpus } from '../types';

/** A lens with what a walk of the whole page needs besides. */
export class Lens extends PickingLens {
  readonly #page: Page;

  constructor(corpus: KnownCorpus, shadows: ShadowAccess, secrets: () => string[]) {
    super(corpus, shadows, secrets);
    const tree = new Tree(document, shadows, new Tree(document, shadows));
    this.#page = { tree, privacy: new Privacy(tree, privacyRules(corpus, location)) };
  }

  roots(): Root[] {
    return [document, ...this.#page.tree.roots.values()];
  }

  labelsOf(control: Element): Element[] {
    return this.#page.tree.labelsOf(control);
  }

  nameOf(element: Element): string {
    return nameOf(this.#page, element);
  }

  privacyOf(element: Element): PrivacyLevel {
    return this.#page.privacy!.levelOf(element);
  }
}
