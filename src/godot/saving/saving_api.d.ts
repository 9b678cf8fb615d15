// What saving uses of Godot's API, beyond binding/godot.d.ts.
declare module "godot" {
  export interface Node {
    is_queued_for_deletion(): boolean;
    is_in_group(group: string): boolean;
    get_index(): number;
  }
  export interface FileAccess {
    store_string(text: string): boolean;
  }

  export interface PackedByteArray {
    get(index: number): number;
    size(): number;
    get_string_from_utf8(): string;
    get_string_from_utf16(): string;
  }

  export interface SceneTree {
    current_scene: Node | null;
  }
}
