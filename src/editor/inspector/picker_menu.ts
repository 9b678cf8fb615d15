import type { EditorResourcePicker, PopupMenu } from "godot";
import { catalogue } from "../../core/catalogue";
import { projectClassName } from "../../godot/class_names";
import { childrenOf } from "../../godot/engine_source";

const abstractNames = catalogue
  .filter(({ nativeBase, type }) => nativeBase === "Resource" && Object.hasOwn(type, "abstract"))
  .map(({ className }) => className);

/** A picker has none until it is first opened, and fills it afresh each time. */
export function menuOf(picker: EditorResourcePicker): PopupMenu | undefined {
  return childrenOf(picker).find((child): child is PopupMenu => child.get_class() === "PopupMenu");
}

/**
 * An `@abstract` shell would fail to load where a scene holds a bare one. A "-AIAction" in the property's hint would hide it too,
 * but the engine prints a list's whole hint on its button.
 */
export function hideAbstractTypes(menu: PopupMenu): void {
  const hidden = abstractNames.map(projectClassName);
  for (let index = menu.item_count - 1; index >= 0; index--) {
    if (!hidden.includes(menu.get_item_text(index))) continue;
    menu.remove_item(index);
    menu.reset_size();
  }
}
