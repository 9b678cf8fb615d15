import type { Source } from "../../declaration/source";

/** Whether a node only marks out places, so that mobs have no body there to steer round. */
export function isRoute(node: Source): boolean {
  if (["Path3D", "Marker3D", "NavigationLink3D"].includes(node.className)) return true;
  if (node.className !== "Node3D" || node.scriptPath !== "") return false;
  const children = node.children();
  return children.length > 0 && children.every(({ className }) => className === "Marker3D");
}
