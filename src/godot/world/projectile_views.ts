import { Node3D, PackedScene, ResourceLoader, type InstanceId } from "godot";
import type { Projectile } from "../../core/combat/projectiles";
import { pitchToward, yawOf } from "../../core/math/angles";
import { vec3 } from "../../core/math/vec3";
import { nodeWithId, toEngine, vectorToEngine } from "../binding/values";
import type { NodeEntities } from "./node_entities";

const ORIGIN = vec3();

/** Keeps an instance of its scene on each projectile in flight. */
export class ProjectileViews {
  private readonly views = new Map<Projectile, InstanceId | null>();

  constructor(private readonly entities: NodeEntities) {}

  update(flying: readonly Projectile[]): void {
    for (const projectile of flying) {
      if (!this.views.has(projectile)) this.views.set(projectile, this.show(projectile));
    }
    for (const [projectile, id] of this.views) {
      const view = id === null ? null : nodeWithId(id);
      // The view goes with its level, and a projectile must not fly on into the next one.
      if (id !== null && view?.is_inside_tree() !== true) projectile.done = true;
      if (projectile.done) {
        view?.queue_free();
        this.views.delete(projectile);
      } else if (view !== null) {
        view.global_position = vectorToEngine(projectile.position);
        view.global_rotation = toEngine(
          pitchToward(ORIGIN, projectile.velocity),
          yawOf(projectile.velocity),
          0,
        );
      }
    }
  }

  private show({ scene, owner }: Projectile): InstanceId | null {
    const parent = this.entities.nodeOf(owner)?.get_parent();
    const packed = scene === "" || !parent ? null : ResourceLoader.load(scene);
    if (!(packed instanceof PackedScene)) return null;
    const view = packed.instantiate();
    if (view instanceof Node3D) {
      parent?.add_child(view);
      return view.get_instance_id();
    }
    view.queue_free();
    owner.report(`${scene} cannot show a projectile. Make its root a Node3D.`);
    return null;
  }
}
