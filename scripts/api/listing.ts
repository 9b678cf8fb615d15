/** The public API, as one line for each thing that a user can rely on. */
export class Listing {
  readonly entries = new Set<string>();
  /** True as well, but not written down: what is inherited, and calls that leave out optional arguments. */
  readonly implied = new Set<string>();

  add(entry: string): void {
    this.entries.add(entry);
  }

  /** `forms` are a member's full form and then its shorter ones. */
  addMember(owner: string, forms: readonly string[], isInherited = false): void {
    for (const form of forms) this.implied.add(`${owner} ${form}`);
    if (!isInherited) this.add(`${owner} ${forms[0]}`);
  }

  /** What the base has too is listed only there. */
  addMembers(owner: string, members: readonly string[][], ofBase: readonly string[][]): void {
    const inherited = new Set(ofBase.map(([full]) => full));
    for (const forms of members) this.addMember(owner, forms, inherited.has(forms[0]));
  }
}
