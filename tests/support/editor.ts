import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runForResult } from "./game";
import { writeFiles } from "./projects";

/** Opens a project in a headless editor, takes the steps of designer.gd, and quits. */
export async function useEditor(project, steps) {
  cpSync("tests/fixtures/editor", join(project, "addons/designer"), { recursive: true });
  const settings = readFileSync(join(project, "project.godot"), "utf8");
  const designer = '"res://addons/designer/plugin.cfg"';
  if (!settings.includes(designer))
    writeFiles(project, {
      "project.godot": settings.includes("[editor_plugins]")
        ? settings.replace("enabled=PackedStringArray(", `$&${designer}, `)
        : `${settings}[editor_plugins]\nenabled=PackedStringArray(${designer})\n`,
    });
  return runForResult(project, ["--editor", "--", ...steps]);
}
