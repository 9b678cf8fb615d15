import { EditorInspectorPlugin, type Object as GodotObject } from "godot";
import { ResponseCurve } from "../../core/utility/response_curve";
import { declaredTypeOf, native } from "../../godot/binding/script";
import { loadEditorScript } from "../feature";
import type { CurvePlot } from "./curve_plot";

/** Holds the controls that Mobmind has put into the inspector. */
export const ADDITIONS_GROUP = "_mobmind_inspector_additions";

/** Told whenever the inspector is about to make rows, those of an unfolded list too. */
export const inspectorListeners = new Set<() => void>();

export class InspectorPlugin extends native(EditorInspectorPlugin) {
  _can_handle(object: GodotObject | null): boolean {
    for (const listener of inspectorListeners) listener();
    return !!object && declaredTypeOf(object) === ResponseCurve;
  }

  _parse_begin(curve: GodotObject): void {
    const plot = loadEditorScript("CurvePlot").call("new") as CurvePlot;
    plot.call("add_to_group", ADDITIONS_GROUP);
    plot.plot(curve);
    this.add_custom_control(plot);
  }
}
