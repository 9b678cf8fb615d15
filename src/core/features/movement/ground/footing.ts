import { approach, clamp } from "../../../base/math/scalar";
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
import { savedMeshPoint } from "../../../services/navigation/saved";
import { meshPoint } from "../../../services/navigation/triangle_grid";

const SINK_SPEED = 1.2;
/** How far past the mesh's edge a mob may stand, as a share of its radius. */
const EDGE_MARGIN = 0.3;

const next = vec3();

/** What holds a walker up: the navmesh's edge, the floor, the air and water. */
export class Footing {
  /** @internal */
  static readonly saved = save.fields({ onMesh: savedMeshPoint }, { unsaved: ["params"] });

  private readonly onMesh = meshPoint();

  constructor(
    private readonly mob: Agent,
    private readonly params: { readonly jumpHeight: number; readonly navigationLayers: number },
  ) {}

  /** Bends a level velocity so that it does not leave the navmesh. */
  keepOnMesh(wanted: Vec3, seconds: number): void {
    const { position, sim, radius } = this.mob;
    const { onMesh: footing } = this;
    addScaled(next, position, wanted, seconds);
    // The mesh starts to rise well before a ledge, so follow it and not the feet.
    if (footing.triangle >= 0)
      next.y += clamp(footing.y - position.y - 0.3, 0, this.params.jumpHeight);
    const reach = radius + 0.3 + flatLength(wanted) * seconds;
    if (!sim.navigation.mesh.closest(next, reach, footing, this.params.navigationLayers)) return;
    const overshoot = flatDistance(next, footing);
    // Paths run along the mesh's very edge, so some way over it has to be allowed.
    const margin = radius * EDGE_MARGIN;
    if (overshoot <= margin) return;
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
