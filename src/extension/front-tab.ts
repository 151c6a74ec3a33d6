interface Seen {
  active: boolean;
  lastAccessed?: number;
}

/** The tab that was last in front. */
export const frontTab = <Tab extends Seen>(tabs: Tab[]): Tab | undefined =>
  tabs.toSorted(
    (a, b) => Number(b.active) - Number(a.active) || (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0),
  )[0];
