import { Source } from "../core/declaration/source";
import { SceneResource, type SceneNode } from "./scene/scene_objects";
import { isStatic, unsupportedShapeOf } from "./world/solids";

const LEFT_OUT =
  /^(RigidBody3D|VehicleBody3D|SoftBody3D|GridMap|CollisionPolygon3D|NavigationObstacle3D|ImportedScene|InstancePlaceholder|CSG\w+)$/;

/** What in a scene could bear on its mobs but has no part in the sandbox, a line for each. */
export function findUnmodelled(root: SceneNode): string[] {
  const nodes = root.descendants();
  const regions = nodes.filter((node) => node.className === "NavigationRegion3D");
  const lines = nodes.flatMap((node) => gapsIn(node).map((gap) => `${node.place}: ${gap}.`));
  if (regions.length > 1)
    lines.push(`${regions[1].place}: all regions are baked as one, with the first one's settings.`);
  return lines;
}

function gapsIn(node: SceneNode): string[] {
  const gaps = [node, ...resourcesOf(node)].flatMap(({ script }) =>
    script !== null && script.type === null ? `${script.path} is not run, as ${script.whyNot}` : [],
  );
  const shape = unsupportedShapeOf(node);
  if (shape !== null)
    gaps.push(`its ${shape} is left out; only boxes, cylinders, capsules and spheres are read`);
  if (LEFT_OUT.test(node.className) && !isStatic(node))
    gaps.push(`this ${node.className} is left out`);
  if (node.className === "AnimatableBody3D") gaps.push("it stands still");
  if (node.className === "AnimationPlayer") gaps.push("its animations are not played");
  if (node.valueOr("collision_layer", 1) >>> 16 !== 0)
    gaps.push("physics layers above 16 are ignored");
  if (node.valueOr("process_mode", 0) !== 0 && node.type !== null)
    gaps.push("its process_mode is ignored");
  const mesh = node.get("navigation_mesh");
  if (mesh instanceof Source && mesh.get("polygons") === undefined) {
    gaps.push(
      "its NavigationMesh is baked here but is empty in the file, so bake it for the engine",
    );
  }
  return gaps;
}

function resourcesOf(owner: SceneResource, seen = new Set<SceneResource>()): Set<SceneResource> {
  for (const value of [...owner.properties.values()].flat()) {
    if (value instanceof SceneResource && !seen.has(value)) resourcesOf(value, seen.add(value));
  }
  return seen;
}
