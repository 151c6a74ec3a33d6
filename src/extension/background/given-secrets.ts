/** The secrets that each open tab's runs were given, so that a later run that meets one does not show it. */
import { earlierSecretsIn } from '../../ir/earlier-secrets';
import { inTurns } from '../folder/in-turns';
import { readSealed, writeSealed } from './sealed';

const KEY = 'given-secrets';
const MAX_SECRETS = 100;
/** The history and the checkpoints need the rest of `storage.session`. */
const MAX_CHARACTERS = 50_000;

export class GivenSecrets {
  readonly #inTurn = inTurns();
  /** Resolves once the latest change is in storage. */
  saved: Promise<unknown> = Promise.resolve();

  /** Each secret with the tab that last had it, oldest first. */
  private constructor(private readonly tabs: Map<string, number>) {}

  /** The key goes if the user clears the extension's data, and that must not stop every run. */
  static async load(): Promise<GivenSecrets> {
    return new GivenSecrets(new Map(await readSealed<[string, number][]>(KEY).catch(() => [])));
  }

  note(tabId: number, secrets: string[]): void {
    const news = secrets
      .slice(-MAX_SECRETS)
      .filter((secret) => secret && secret.length <= MAX_CHARACTERS && this.tabs.get(secret) !== tabId);
    for (const secret of news) this.tabs.set(secret, tabId);
    if (!news.length) return;
    let characters = 0;
    for (const [age, secret] of [...this.tabs.keys()].reverse().entries())
      if (age >= MAX_SECRETS || (characters += secret.length) > MAX_CHARACTERS) this.tabs.delete(secret);
    this.#save();
  }

  forget(values: string[]): void {
    if (values.filter((value) => this.tabs.delete(value)).length) this.#save();
  }

  tabClosed(tabId: number): void {
    this.forget([...this.tabs.keys()].filter((secret) => this.tabs.get(secret) === tabId));
  }

  shownIn(data: unknown, tool?: string): string[] {
    return earlierSecretsIn(data, [...this.tabs.keys()], tool);
  }

  #save(): void {
    this.saved = this.#inTurn(() => writeSealed(KEY, [...this.tabs])).catch(() => {});
  }
}
