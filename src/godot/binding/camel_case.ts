import { CAMEL_CASE_BINDINGS_ENABLED } from "godot-jsb";

/** False if the project has GodotJS rename the whole of Godot's API. */
export const isUsable = !CAMEL_CASE_BINDINGS_ENABLED;

if (!isUsable) {
  // `push_error` is one of the names that have changed.
  console.error(
    "Mobmind does nothing while GodotJS's camelCase bindings are on. In Project Settings, turn off " +
      "GodotJS > Runtime > Core > Camel Case Bindings Enabled, then restart the editor.",
  );
}
