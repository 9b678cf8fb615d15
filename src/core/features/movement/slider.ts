import { copy, distance, raise, vec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Agent } from "../../kernel/agent";
import { meshPoint } from "../../services/navigation/mesh_point";
import { savedMapVersion, savedMeshPoint } from "../../services/navigation/saved";

/** A mob further than this from the navmesh is left to physics. */
const REACH = 0.7;

const next = vec3();

/** Carries a mob over the navmesh with no physics, and so through anything that was not baked. */
export class Slider {
  /** @internal */
  static readonly saved = save.fields<Slider>(
    {
      active: save.flag,
      footing: savedMeshPoint,
      leftAt: save.point,
      isMapCurrent: save.at("mapVersion", savedMapVersion),
      lift: save.real,
    },
    {
      afterLoad(slider, { sim }) {
        if (!sim.navigation.hasTriangle(slider.footing)) slider.mapVersion = -1;
      },
    },
  );

  active = false;
  private readonly footing = meshPoint();
  private readonly leftAt = vec3();
  private mapVersion = -1;
  /** How far the mesh floats over the floor here. */
  private lift = 0;

  constructor(private readonly mob: Agent) {}

  /** False if it is not on the navmesh. */
  slide(seconds: number): boolean {
    const { mob, footing } = this;
    const { position, velocity, sim } = mob;
    const { graph, mesh, version } = sim.navigation;
    const layers = mob.moveControl.navigationLayers;
    if (!this.active || version !== this.mapVersion || distance(position, this.leftAt) > 0.01) {
      footing.triangle = -1;
      if (!mesh.closest(position, REACH, footing, layers)) return this.stop();
      this.mapVersion = version;
      this.lift = footing.y - position.y;
      this.active = true;
    }
    mob.body.onWall = false;
    if (velocity.x !== 0 || velocity.z !== 0) {
      graph.walk(
        footing.triangle,
        footing.x,
        footing.z,
        position.x + velocity.x * seconds,
        position.z + velocity.z * seconds,
        layers,
      );
      copy(footing, graph.end);
      footing.triangle = graph.end.triangle;
      mob.body.arriveAt(raise(next, footing, -this.lift), seconds);
    }
    copy(this.leftAt, position);
    sim.world.glideBody(mob);
    return true;
  }

  /** Stands it on the real floor again, which the mesh only roughly follows. */
  stop(): false {
    if (!this.active) return false;
    this.active = false;
    const { body, position, sim } = this.mob;
    const floor = sim.rays.floorAt(position, 1, 1, body.collisionMask);
    if (Number.isNaN(floor)) body.onFloor = false;
    else position.y = floor + 0.01;
    sim.world.glideBody(this.mob);
    return false;
  }
}
