import { copy, distance, flatDistance, vec3 } from "../math/vec3";
import type { Agent } from "../runtime/agent";
import { findBreach, type Breach } from "./breach";
import { GroundPath } from "./ground_path";

const REFRESH_INTERVAL = 0.5;
const REFRESH_DISTANCE = 1.5;

/** What lies between a mob and its target, shared by all that ask so that they cost one path. */
export class TargetRoute {
  private readonly path: GroundPath;

  private readonly askedFrom = vec3();
  private askedAt = -Infinity;
  private breachRevision = -1;
  private knownBreach: Breach | null = null;

  constructor(private readonly mob: Agent) {
    this.path = new GroundPath(mob);
  }

  get complete(): boolean {
    return this.path.complete;
  }

  /** The path's length over the straight distance. 1 if there is no whole path. */
  get detour(): number {
    const { path } = this;
    return path.complete ? path.length / Math.max(flatDistance(path.points[0], path.end), 0.5) : 1;
  }

  /** The Destructible that most needs breaking, if any. */
  get breach(): Breach | null {
    const { path } = this;
    const { target } = this.mob;
    if (this.breachRevision !== path.revision || this.knownBreach?.obstacle.alive === false) {
      this.breachRevision = path.revision;
      this.knownBreach = target && findBreach(this.mob, target, path);
    }
    return this.knownBreach;
  }

  /** Keeps the route fresh. False while there is none yet, or the navmesh is being changed. */
  update(): boolean {
    const { mob, path } = this;
    const { navigation, world } = mob.sim;
    const { target } = mob;

    if (target === null || !navigation.ready) return false;
    const outdated = path.mapVersion !== navigation.version;
    const moved = Math.max(
      distance(path.destination, target.position),
      distance(this.askedFrom, mob.position),
    );
    const due =
      Math.abs(mob.now - this.askedAt) >= REFRESH_INTERVAL &&
      (moved > REFRESH_DISTANCE || path.count === 0);
    if (path.status !== "pending" && (outdated || due)) {
      this.askedAt = mob.now;
      copy(this.askedFrom, mob.position);
      path.request(target.position, mob.moveControl.navigationLayers);
    }
    return path.count > 0 && !outdated && !world.navigationIsChanging;
  }
}
