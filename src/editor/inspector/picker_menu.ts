import type { EditorResourcePicker, PopupMenu } from "godot";
import { catalogue } from "../../core/catalogue";
import { childrenOf } from "../../godot/engine_source";

const abstractNames = new Set(
  catalogue
    .filter(({ nativeBase, type }) => nativeBase === "Resource" && Object.hasOwn(type, "abstract"))
    .map(({ name }) => name),
);

/** A picker has none until it is first opened, and fills it afresh each time. */
export function menuOf(picker: EditorResourcePicker): PopupMenu | undefined {
  return childrenOf(picker).find((child): child is PopupMenu => child.get_class() === "PopupMenu");
}

/**
 * GodotJS cannot mark a class as abstract. A "-AIAction" in the property's hint would hide it too,
 * but the engine prints a list's whole hint on its button.
 */
export function hideAbstractTypes(menu: PopupMenu): void {
  for (let index = menu.item_count - 1; index >= 0; index--) {
    if (!abstractNames.has(menu.get_item_text(index))) continue;
    menu.remove_item(index);
    menu.reset_size();
  }
}
