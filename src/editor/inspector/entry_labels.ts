import { type Button, type EditorResourcePicker, type Resource } from "godot";
import type { Compiler } from "../../core/declaration/compile";
import { titleOfScript } from "../../core/declaration/definition";
import { summaryOf } from "../../core/declaration/label";
import { childrenOf, EngineSource } from "../../godot/engine_source";
import { descendantsOf, editor } from "./editor_access";

export function resourcePickers(): EditorResourcePicker[] {
  return descendantsOf(editor().get_inspector(), "EditorResourcePicker");
}

/**
 * Writes what a Mobmind resource does on the button that stands for it, and returns that button.
 * The resource is left alone, so nothing of this is saved.
 */
export function labelEntry(picker: EditorResourcePicker, compiler: Compiler): Button | null {
  const resource = picker.edited_resource;
  const summary = resource ? summarize(resource, compiler) : null;
  if (summary === null) return null;
  // Of a picker's buttons, only that one clips its text.
  const button = childrenOf(picker).find((child) => child.get("clip_text") === true) as
    Button | undefined;
  if (button === undefined) return null;
  const label = resource?.resource_name || summary;
  if (button.text !== label) button.text = label;
  // The dock is often too narrow for all of it. The engine's own lines are the file and the type.
  const ownLines = button.tooltip_text.split("\n\n").at(-1);
  button.tooltip_text = `${summary}\n\n${ownLines}`;
  return button;
}

function summarize(resource: Resource, compiler: Compiler): string | null {
  const source = new EngineSource(resource);
  const { type } = source;
  if (type === null) return null;
  // Problems are for the configuration warnings to show.
  const definition = compiler.resource(type, source, "", () => {});
  // Not a TypeScript class's own name, which godot-ts minifies.
  const title = source.scriptedTitle || titleOfScript(source.scriptPath);
  return definition && summaryOf(definition, title);
}
