import { removeFrom } from "../base/lists";
import * as save from "../base/schema";
import type { JsonRecord } from "../base/schema/json";
import type { Entries, Shape } from "../base/schema/shape";
import type { Agent } from "./agent";
import type { Lifecycle } from "./behavior/lifecycle";
import { savedOwner } from "./save_context";

const MOST_SAVED = 1000;

export interface Lease {
  /** Null for the game. */
  owner: Lifecycle | null;
}

/**
 * Requests of one kind that are made of a mob. Each lasts until its owner stops, and then the one beneath
 * takes effect again. Those of other mobs' behaviours lie above the mob's own.
 */
export class Leases<Held extends Lease> {
  /** The last is in force. */
  readonly all: Held[] = [];
  top: Held | null = null;
  /** Whether that is another mob's. */
  isCommanded = false;
  /** Kept for the next request, so that a tick allocates nothing. */
  private spare: Held | null = null;

  /** A lease is reused, so whoever takes one sets all of its fields. */
  constructor(
    private readonly mob: Agent,
    private readonly make: () => Held,
  ) {}

  /** The topmost that came from the mob itself or the game. */
  get topOwn(): Held | null {
    const { all } = this;
    for (let i = all.length - 1; i >= 0; i--) if (!this.isCommand(all[i])) return all[i];
    return null;
  }

  /** Whether another mob's behaviour owns it. */
  isCommand({ owner }: Lease): boolean {
    return owner !== null && owner.mob !== this.mob;
  }

  of(owner: Lifecycle | null): Held | null {
    const { all } = this;
    for (let i = all.length - 1; i >= 0; i--) if (all[i].owner === owner) return all[i];
    return null;
  }

  /** The caller's one lease, new or not, moved to the top. */
  take(): Held {
    const owner = this.mob.requester();
    if (this.top?.owner === owner) return this.top;
    const held = this.of(owner);
    this.dropAbandoned(held);
    if (held === null) return this.add(owner);
    removeFrom(this.all, held);
    return this.insert(held);
  }

  /** A request from `canUse` or a condition has no stop to end it. */
  dropAbandoned(except: Held | null = null): void {
    const { all } = this;
    for (let i = all.length - 1; i >= 0; i--)
      if (all[i] !== except && all[i].owner?.running === false) this.remove(all[i]);
  }

  /** A further lease, whatever its owner holds already. */
  add(owner: Lifecycle | null): Held {
    const lease = this.spare ?? this.make();
    this.spare = null;
    lease.owner = owner;
    return this.insert(lease);
  }

  release(owner: Lifecycle | null): void {
    const { all } = this;
    for (let i = all.length - 1; i >= 0; i--) if (all[i].owner === owner) this.remove(all[i]);
  }

  remove(lease: Held): void {
    const { all } = this;
    removeFrom(all, lease);
    this.findTop();
    (this.spare = lease).owner = null;
  }

  clear(): void {
    while (this.top !== null) this.remove(this.top);
  }

  /**
   * Saves the top lease's fields, with any others under `beneath`. A save holds a lease if any key of
   * `heldIf` is set in it.
   */
  static saved<Held extends Lease>(
    entries: Entries<Held>,
    heldIf: readonly string[],
  ): Shape<Leases<Held>> {
    const lease = save.fields<Held>({ ...entries, owner: savedOwner });
    const list = save.listOf(lease, MOST_SAVED);
    const stack = save.fields({ beneath: list });
    return {
      write({ all, top }, saving) {
        const beneath: JsonRecord =
          all.length > 1 ? { beneath: list.write(all.slice(0, -1), saving) } : {};
        return top === null ? {} : { ...lease.write(top, saving), ...beneath };
      },
      check(json) {
        lease.check(json);
        stack.check(json);
      },
      read(json, current, loading) {
        const leases = current as Leases<Held>;
        const { beneath = [] } = json as { beneath?: JsonRecord[] };
        leases.clear();
        for (const saved of [...beneath, json as JsonRecord]) {
          if (!heldIf.some((key) => Boolean(saved[key]))) continue;
          leases.all.push(lease.read(saved, leases.make(), loading));
        }
        leases.findTop();
        return leases;
      },
    };
  }

  private findTop(): void {
    const { all } = this;
    this.top = all.length > 0 ? all[all.length - 1] : null;
    this.isCommanded = this.top !== null && this.isCommand(this.top);
  }

  private insert(lease: Held): Held {
    const { all } = this;
    let place = all.push(lease) - 1;
    for (; place > 0 && this.isCommand(all[place - 1]) && !this.isCommand(lease); place--)
      all[place] = all[place - 1];
    all[place] = lease;
    this.findTop();
    return lease;
  }
}
