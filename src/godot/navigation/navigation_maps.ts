import { Engine, RID } from "godot";
import { listOf } from "../binding/values";
import { NavigationReader } from "./navigation_reader";

/** How many steps pass before a group is asked again which map it is on. */
const STEPS_BETWEEN_LOOKUPS = 30;

type Host = ConstructorParameters<typeof NavigationReader>[1];

/** The readers of a world's own navigation map, and of those that move controls name by a group. */
export class NavigationMaps {
  /** Null until the world has been served. */
  own: NavigationReader | null = null;

  private readonly named = new Map<string, NavigationReader | null>();
  private steps = 0;

  constructor(private readonly host: Host) {}

  serve(map: RID): void {
    if (this.own?.driver.serves(map) !== true) this.own = new NavigationReader(map, this.host);
    this.named.clear();
  }

  of(group: string): NavigationReader | null {
    if (!this.named.has(group)) this.lookUp(group);
    return this.named.get(group) ?? null;
  }

  update(isThorough: boolean): void {
    this.own?.update(isThorough);
    if (this.named.size === 0) return;
    const isDue = ++this.steps % STEPS_BETWEEN_LOOKUPS === 0;
    for (const [group, reader] of this.named) {
      if (reader !== this.own) reader?.update(isThorough);
      if (isDue) this.lookUp(group);
    }
  }

  private lookUp(group: string): void {
    const nodes = listOf(Engine.get_main_loop().get_nodes_in_group(group));
    const map = nodes
      .find((node) => node.has_method("get_navigation_map"))
      ?.call("get_navigation_map");
    if (!(map instanceof RID) || !map.is_valid()) return void this.named.set(group, null);
    const known = [this.own, this.named.get(group)].find((reader) => reader?.driver.serves(map));
    const reader = known ?? new NavigationReader(map, this.host);
    if (reader !== known) reader.update(true);
    this.named.set(group, reader);
  }
}
