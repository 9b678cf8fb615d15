import { SceneResource, type SceneNode } from "./scene/scene_objects";
import { isStatic, solidsOf, unsupportedShapeOf } from "./world/solids";

/** The 3D classes that the sandbox reads, or that are only seen or heard. Any other is named, an extension's too. */
const ACCOUNTED_FOR =
  /^(Node|Marker|Path|Area|CharacterBody|CollisionShape|Navigation(Region|Link)|(Multi)?MeshInstance|OccluderInstance|Camera|Label|\w*Sprite|\w+Light|Audio\w+|[CG]PUParticles\w*|Skeleton|\w+Modifier|\w*IK|SpringBone\w+|VisibleOnScreenNotifier|RayCast|ShapeCast)3D$/;
const LEFT_OUT = /3D$|^(GridMap|ImportedScene|InstancePlaceholder|Multiplayer\w+)$/;
const IGNORED_PROPERTIES = [
  "constant_linear_velocity",
  "constant_angular_velocity",
  "quaternion",
  "basis",
  "operation",
  "gravity_space_override",
  "axis_lock_linear_x",
  "axis_lock_linear_y",
  "axis_lock_linear_z",
];
const IGNORED_BAKE_SETTINGS = ["geometry_source_geometry_mode", "filter_baking_aabb"];

/** What in a scene could bear on its mobs but has no part in the sandbox, a line for each. */
export function findUnmodelled(root: SceneNode, autoloads: readonly string[] = []): string[] {
  const nodes = root.descendants();
  const regions = nodes.filter((node) => node.className === "NavigationRegion3D");
  const seen = new Set<unknown>();
  const lines = nodes.flatMap((node) =>
    [...unrunScripts(node, seen), ...gapsIn(node), ...gapsInRegion(node)].map(
      (gap) => `${node.place}: ${gap}.`,
    ),
  );
  if (regions.length > 1)
    lines.push(`${regions[1].place}: all regions are baked as one, with the first one's settings.`);
  return [...lines, ...autoloads.map((name) => `project.godot: the autoload ${name} is not run.`)];
}

/** Adds the reports of scripts that no line names yet: those in trees' scenes, and in spawned mobs. */
export function withReported(lines: readonly string[], reports: readonly string[]): string[] {
  const all = [...lines];
  for (const report of reports) {
    const gist = report.slice(report.lastIndexOf("res://"));
    if (!all.some((line) => line.endsWith(gist))) all.push(report);
  }
  return all;
}

/** Its own and its resources'. A shared resource is named at the first node that has it. */
function unrunScripts(node: SceneNode, seen: Set<unknown>): Set<string> {
  const gaps = new Set<string>();
  const queue: unknown[] = [node];
  for (const holder of queue) {
    if (!(holder instanceof SceneResource || Array.isArray(holder)) || seen.has(holder)) continue;
    seen.add(holder);
    for (const value of Array.isArray(holder) ? holder : holder.properties.values())
      queue.push(value);
    const script = holder instanceof SceneResource ? holder.script : null;
    if (script?.isRun === false) gaps.add(`${script.path} is not run, as ${script.whyNot}`);
  }
  return gaps;
}

function gapsIn(node: SceneNode): string[] {
  const { className, parent } = node;
  const gaps = [...new Set(node.connections)].map(
    (signal) => `what its ${signal} signal is connected to is not called`,
  );
  const shape = unsupportedShapeOf(node);
  if (shape !== null)
    gaps.push(`its ${shape} is left out; only boxes, cylinders, capsules and spheres are read`);
  if (LEFT_OUT.test(className) && !ACCOUNTED_FOR.test(className) && !isStatic(node))
    gaps.push(`this ${className} is left out`);
  if (className === "CSGBox3D" && isStatic(node) && parent?.className.startsWith("CSG"))
    gaps.push("it is a box of its own, not combined with its parent");
  if (className === "AnimatableBody3D") gaps.push("it stands still");
  if (/^Animation(Player|Tree)$/.test(className)) gaps.push("its animations are not played");
  if (node.isSpatial && node.valueOr("collision_layer", 1) >>> 16 !== 0)
    gaps.push("physics layers above 16 are ignored");
  if (node.valueOr("process_mode", 0) !== 0 && node.descendants().some(({ type }) => type !== null))
    gaps.push("its process_mode is ignored");
  const ignored = IGNORED_PROPERTIES.filter((property) => node.isSpatial && node.get(property));
  return [...gaps, ...ignored.map((property) => `its ${property} is ignored`)];
}

function gapsInRegion(node: SceneNode): string[] {
  const mesh = node.get("navigation_mesh");
  if (node.className !== "NavigationRegion3D" || !(mesh instanceof SceneResource)) return [];
  const gaps = IGNORED_BAKE_SETTINGS.filter((setting) => mesh.get(setting)).map(
    (setting) => `its NavigationMesh's ${setting} is ignored`,
  );
  if (mesh.className === "ImportedResource")
    gaps.push(`${mesh.id} is not a .tres, so the navmesh is baked with the default settings`);
  else if (mesh.get("polygons") === undefined)
    gaps.push(
      "its NavigationMesh is baked here but is empty in the file, so bake it for the engine",
    );
  if (!node.descendants().some((body) => isStatic(body) && solidsOf(body).length > 0))
    gaps.push("it gives no navmesh here, as no static collider that is read stands beneath it");
  return gaps;
}
