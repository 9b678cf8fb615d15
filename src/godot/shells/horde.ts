import {
  MultiMeshInstance3D,
  PackedVector3Array,
  push_error,
  type Node3D,
  type Vector3,
} from "godot";
import { Horde as HordeProp } from "../../core/features/horde/horde";
import { vectorFromEngine, vectorToEngine, type Int } from "../binding/values";
import { placeOf } from "../engine_source";
import { runtime } from "../runtime";
import { propNode, propOf } from "./prop";

/** A MultiMeshInstance3D that draws a horde. The MultiMesh that it is given only supplies the mesh. */
export class Horde extends propNode(MultiMeshInstance3D) {
  /** Adds an agent. Past its capacity, it logs an error and returns false. */
  spawn(position: Vector3): boolean {
    return hordeOf(this, "spawn")?.spawn(vectorFromEngine(position)) ?? false;
  }

  /** Removes the newest agents. */
  despawn(count: Int): void {
    hordeOf(this, "despawn")?.despawn(count);
  }

  /** Sends them after a Node3D. With null, they stand. */
  set_target(node: Node3D | null): void {
    hordeOf(this, "set_target")?.setTarget(runtime().entities.entityOf(node));
  }

  /** How many are alive, those that are Mobs just now included. */
  get_count(): Int {
    return hordeOf(this, "get_count")?.count ?? 0;
  }

  /** Where the living are. The order changes. */
  get_positions(): PackedVector3Array {
    const positions = new PackedVector3Array();
    for (const position of hordeOf(this, "get_positions")?.positions() ?? [])
      positions.push_back(vectorToEngine(position));
    return positions;
  }

  /** Hurts the agents in a sphere, and returns how many. */
  hurt_area(centre: Vector3, radius: number, amount: number): Int {
    return hordeOf(this, "hurt_area")?.hurtArea(vectorFromEngine(centre), radius, amount) ?? 0;
  }

  /** Hurts the first agent on a line, through any wall. Returns the Vector3 where it was hit, or null. */
  hurt_ray(from: Vector3, to: Vector3, amount: number): unknown {
    const point = hordeOf(this, "hurt_ray")?.hurtRay(
      vectorFromEngine(from),
      vectorFromEngine(to),
      amount,
    );
    return runtime().entities.toEngine(point ?? null);
  }
}

function hordeOf(node: Node3D, method: string): HordeProp | null {
  const prop = propOf(node);
  if (prop instanceof HordeProp) return prop;
  push_error(`${placeOf(node)}: ${method}() was ignored: add it to the scene tree first.`);
  return null;
}
