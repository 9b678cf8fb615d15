// What saving uses of Godot's API, beyond binding/godot.d.ts.
declare module "godot" {
  export interface Node {
    is_queued_for_deletion(): boolean;
  }
  export interface SceneTree {
    current_scene: Node | null;
  }
}
