/** Some clients refuse a whole list of tools if one name is not of this form. */
const STRICT_NAME = /^[\w-]{1,64}$/;
const MAX_LENGTH = 64;

export interface Wish {
  /** What is being named. */
  key: string;
  name: string;
  /** Goes in front of the name, if another has it. */
  owner?: string;
}

export const strictName = (name: string): string => name.replace(/[^\w-]/g, '_').slice(0, MAX_LENGTH) || '_';

/** Gives out names that strict clients accept. None is ever given again, since a client may list only once. */
export class Names {
  readonly #byKey = new Map<string, string>();
  readonly #taken: Set<string>;

  constructor(reserved: string[] = []) {
    this.#taken = new Set(reserved);
  }

  /** A name that needs no change goes to the first that wishes for it. */
  give(wishes: Wish[]): string[] {
    for (const { key, name } of wishes)
      if (!this.#byKey.has(key) && STRICT_NAME.test(name) && !this.#taken.has(name)) this.#take(key, name);
    return wishes.map((wish) => this.#byKey.get(wish.key) ?? this.#take(wish.key, this.#freeName(wish)));
  }

  #take(key: string, name: string): string {
    this.#byKey.set(key, name);
    this.#taken.add(name);
    return name;
  }

  #freeName({ name, owner }: Wish): string {
    const stem = strictName(owner && this.#taken.has(name) ? `${owner}_${name}` : name);
    let candidate = stem;
    for (let count = 2; this.#taken.has(candidate); count++)
      candidate = `${stem.slice(0, MAX_LENGTH - `_${count}`.length)}_${count}`;
    return candidate;
  }
}
