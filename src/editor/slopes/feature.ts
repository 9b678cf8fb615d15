import { EditorInspectorPlugin, NavigationRegion3D, type Object as GodotObject } from "godot";
import { native } from "../../godot/binding/script";
import { loadEditorScript, type Feature } from "../feature";
import { ADDITIONS_GROUP } from "../inspector/inspector_plugin";
import { SlopeNote } from "./slope_note";

/** Only a node's own script can give it a configuration warning, so this one goes into its inspector. */
class SlopeInspector extends native(EditorInspectorPlugin) {
  _can_handle(object: GodotObject | null): boolean {
    return object instanceof NavigationRegion3D;
  }

  _parse_begin(region: GodotObject): void {
    const note = loadEditorScript("SlopeNote").call("new") as SlopeNote;
    note.call("add_to_group", ADDITIONS_GROUP);
    note.follow(region);
    this.add_custom_control(note);
  }
}

/** Says on a NavigationRegion3D when its `agent_max_climb` has kept slopes out of its mesh. */
export const slopeAdvice: Feature = {
  scripts: { SlopeInspector, SlopeNote },
  install(plugin) {
    const inspector = loadEditorScript("SlopeInspector").call("new") as EditorInspectorPlugin;
    plugin.add_inspector_plugin(inspector);
    return () => plugin.remove_inspector_plugin(inspector);
  },
};
