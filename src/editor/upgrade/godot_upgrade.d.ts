// The part of Godot's API that only upgrading uses.
declare module "godot" {
  export interface DirAccess {
    file_exists(name: string): boolean;
    get_files(): PackedStringArray;
    get_directories(): PackedStringArray;
    is_link(name: string): boolean;
    read_link(name: string): string;
  }
  export interface FileAccess {
    store_buffer(bytes: ArrayBuffer): boolean;
  }
  export interface EditorPlugin {
    add_tool_menu_item(name: string, action: Callable): void;
    remove_tool_menu_item(name: string): void;
  }
  export class ConfirmationDialog extends Node {
    title: string;
    dialog_text: string;
    ok_button_text: string;
    exclusive: boolean;
    popup_centered(): void;
  }
  export class ClassDB {
    static class_exists(name: string): boolean;
  }
}
