import { approach, clamp, ZERO } from "../../../base/math/scalar";
import {
  addScaled,
  flatDistance,
  flatLength,
  lerp,
  set,
  vec3,
  type Vec3,
} from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import type { Agent } from "../../../kernel/agent";
import { locate } from "../../../services/navigation/locate";
import { MESH_LIFT, MESH_SAG, meshPoint } from "../../../services/navigation/mesh_point";
import { savedMeshPoint } from "../../../services/navigation/saved";
import { walkerOf } from "../walker";

const SINK_SPEED = 1.2;
/** How far past the mesh's edge a mob may stand, as a share of its radius. */
const EDGE_MARGIN = 0.3;

const next = vec3();

/** What holds a walker up: the navmesh's edge, the floor, the air and water. */
export class Footing {
  /** @internal */
  static readonly saved = save.fields(
    { onMesh: savedMeshPoint, lift: save.real },
    { unsaved: ["params"] },
  );

  private readonly onMesh = meshPoint();
  /** How far the mesh was above its feet when physics last confirmed the floor. */
  private lift = ZERO;

  constructor(
    private readonly mob: Agent,
    private readonly params: { readonly jumpHeight: number },
  ) {}

  /** Bends a level velocity so that it does not leave the navmesh. */
  keepOnMesh(wanted: Vec3, seconds: number): void {
    const { position, radius } = this.mob;
    const { onMesh: footing } = this;
    const walker = walkerOf(this.mob);
    const { mesh, seams, widestSeam } = walker.navigation;
    addScaled(next, position, wanted, seconds);
    const reach = radius + 0.3 + flatLength(wanted) * seconds;
    // From one step to the next it follows the mesh and not the feet, as that floats, and rises well before a ledge.
    const isFollowed =
      footing.triangle >= 0 &&
      flatDistance(footing, position) <= reach &&
      Math.abs(footing.y - position.y - this.lift) < 1;
    if (isFollowed) next.y = footing.y - MESH_SAG;
    if (
      !(isFollowed
        ? mesh.closest(next, reach, footing, walker.layers)
        : locate(next, reach, walker, footing))
    )
      return;
    if (!isFollowed || Math.abs(footing.y - position.y) < MESH_LIFT)
      this.lift = footing.y - position.y;
    const overshoot = flatDistance(next, footing);
    // Paths run along the mesh's very edge, so some way over it has to be allowed.
    const margin = radius * EDGE_MARGIN;
    if (overshoot <= margin || (widestSeam > 0 && seams.holds(next, footing, walker.layers)))
      return;
    const speed = flatLength(wanted);
    lerp(next, footing, next, margin / overshoot);
    set(wanted, (next.x - position.x) / seconds, 0, (next.z - position.z) / seconds);
    const scale = Math.min(1, speed / (flatLength(wanted) || 1));
    set(wanted, wanted.x * scale, 0, wanted.z * scale);
  }

  verticalSpeed(seconds: number): number {
    const { mob } = this;
    const { body, velocity } = mob;
    const jumping = mob.jumpControl.wanted && !mob.dead;
    if (this.isSwimming || (jumping && body.waterDepth > 0)) {
      const excess = body.waterDepth - this.floatingDepth;
      const goal = jumping ? clamp(excess * 4, -SINK_SPEED, 2) : -SINK_SPEED;
      return body.onFloor && goal <= 0
        ? 0
        : approach(velocity.y, goal, 2 * Math.abs(body.gravity) * seconds);
    }
    if (!body.onFloor) return velocity.y - body.gravity * seconds;
    return jumping ? Math.sqrt(2 * Math.max(body.gravity, 0) * this.params.jumpHeight) : 0;
  }

  private get floatingDepth(): number {
    return Math.max(0.5, this.mob.height * 0.55);
  }

  get isSwimming(): boolean {
    return this.mob.body.waterDepth > 0.4;
  }
}
