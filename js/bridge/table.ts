/** Functions that wasm calls by number. It tells their names in its own order at boot, so a call costs one index. */
export class Table<Entry> {
  byCode: readonly Entry[] = [];
  private readonly what: string;
  private readonly byName: Readonly<Record<string, Entry>>;

  constructor(what: string, byName: Readonly<Record<string, Entry>>) {
    this.what = what;
    this.byName = byName;
  }

  /** Throws unless both sides have the same names. */
  bind(list: string): void {
    const [theirs, ours] = [list.split(","), Object.keys(this.byName)];
    const gaps = [
      ...theirs.filter((name) => !ours.includes(name)).map((name) => `js/bridge lacks ${name}`),
      ...ours.filter((name) => !theirs.includes(name)).map((name) => `wasm lacks ${name}`),
    ];
    if (gaps.length > 0) {
      const message = `the bridge's ${this.what} do not match: ${gaps.join(", ")}`;
      // A fault is told by the next instance that boots, and after this one none will.
      console.log(`[error] ${message}`);
      throw new Error(message);
    }
    this.byCode = theirs.map((name) => this.byName[name] as Entry);
  }
}
