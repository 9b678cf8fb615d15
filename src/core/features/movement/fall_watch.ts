import { flatDistance, formatPoint, raise, vec3 } from "../../base/math/vec3";
import type { Agent } from "../../kernel/agent";
import { meshPoint } from "../../services/navigation/mesh_point";

/** A mob this far under the navmesh has gone through it. In metres, as are the rest. */
const DEPTH = 2;
/** A baked mesh may float this far over its floor. */
const MOST_LIFT = 3;
/** One that drops this far without ever having stood is looked under, as far as `ABYSS`. */
const LONG_FALL = 50;
const ABYSS = 2000;
const EVERY_LAYER = 0xffffffff;

const overhead = vec3();
const onMesh = meshPoint();

/** Tells of a mob that falls because its floor has no collider, which would otherwise just be gone. */
export class FallWatch {
  /** The height that it began to fall from, or NaN. */
  private top = NaN;
  private hasStood = false;
  /** Whether this fall needs no more looking at. */
  private isExplained = false;

  constructor(private readonly mob: Agent) {}

  /** For a mob that has been put somewhere else. */
  restart(): void {
    this.top = NaN;
    this.isExplained = false;
  }

  /** After each move. */
  update(): void {
    const { body, position, velocity, moveControl } = this.mob;
    if (body.onFloor || body.waterDepth > 0) {
      this.hasStood = true;
      this.top = NaN;
      // A floor that goes from under a mob at rest was taken away on purpose.
      this.isExplained = velocity.x === 0 && velocity.z === 0;
    } else if (velocity.y >= 0 || moveControl.isAtHomeInAir) {
      this.top = NaN;
    } else if (!(this.top >= position.y)) {
      this.top = position.y;
    } else if (!this.isExplained && this.top - position.y > DEPTH) {
      this.isExplained = this.checkNavmesh() || this.checkAbyss();
    }
  }

  private checkNavmesh(): boolean {
    const { body, position, sim } = this.mob;
    onMesh.triangle = -1;
    const hasCrossed =
      sim.navigation.mesh.closest(raise(overhead, position, DEPTH), 0.3, onMesh) &&
      flatDistance(onMesh, position) < 0.01 &&
      onMesh.y < this.top + 1;
    if (!hasCrossed || this.hasFloor(body.collisionMask)) return false;
    const fix = this.hasFloor(EVERY_LAYER)
      ? "is on none of the layers in its collision_mask. Add the floor's layer to that."
      : "has a navmesh but no collider. Give it a StaticBody3D with a CollisionShape3D, or turn on " +
        "use_collision if it is CSG. If the floor is gone, bake the navmesh again.";
    this.report(`it fell through the floor at ${formatPoint(onMesh)}, which ${fix}`, fix);
    return true;
  }

  private hasFloor(mask: number): boolean {
    return !Number.isNaN(this.mob.sim.rays.floorAt(onMesh, 1, MOST_LIFT, mask));
  }

  private checkAbyss(): boolean {
    const { body, position, sim } = this.mob;
    if (this.top - position.y < LONG_FALL) return false;
    if (this.hasStood || !Number.isNaN(sim.rays.floorAt(position, 0, ABYSS, body.collisionMask)))
      return true;
    const fix = "Put it over a floor that has a collider on a layer in its collision_mask.";
    const start = formatPoint(raise(overhead, position, this.top - position.y));
    this.report(
      `it has been falling since it started at ${start}, with nothing beneath it. ${fix}`,
      fix,
    );
    return true;
  }

  /** Once for each `topic`, as a whole crowd may fall through one floor. */
  private report(problem: string, topic: string): void {
    this.mob.sim.report(`${this.mob.place}: ${problem}`, "warning", topic);
  }
}
