import { Callable, Vector2, type Color, type Node, type Object as GodotObject } from "godot";
import type { RowStatus } from "../../core/tooling/debug/snapshot";

export const ALIGN_LEFT = 0;

export type Palette = Readonly<Record<RowStatus | "text" | "heading", Color>>;

/** Names the node, sets its properties and adds it to `parent`. */
export function add<Child extends Node>(
  parent: Node,
  name: string,
  child: Child,
  properties: Partial<Child> = {},
): Child {
  child.set_name(name);
  parent.add_child(Object.assign(child, properties));
  return child;
}

export function on(sender: GodotObject, signal: string, handle: (...args: never[]) => void): void {
  sender.connect(signal, Callable.create(handle));
}

export function vector2(x: number, y: number): Vector2 {
  return Object.assign(new Vector2(), { x, y });
}
