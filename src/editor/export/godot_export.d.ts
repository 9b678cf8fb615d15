// The part of Godot's API that only exporting uses.
declare module "godot" {
  export class EditorExportPreset extends RefCounted {
    static readonly ExportFilter: {
      readonly EXPORT_SELECTED_SCENES: number;
      readonly EXPORT_SELECTED_RESOURCES: number;
    };
    get_export_filter(): number;
    get_files_to_export(): PackedStringArray;
  }
  export class EditorExportPlugin extends RefCounted {
    get_export_preset(): EditorExportPreset;
    skip(): void;
  }
  export interface EditorPlugin {
    add_export_plugin(plugin: EditorExportPlugin): void;
    remove_export_plugin(plugin: EditorExportPlugin): void;
  }
  export class ResourceUID {
    static ensure_path(pathOrUid: string): string;
  }
}
