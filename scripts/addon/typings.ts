import { readFileSync } from "node:fs";
import { ADDON_PATH } from "../../src/godot/addon";

/** The typings as ambient modules, since TypeScript cannot follow a `res://` import by itself. */
export function ambientTypings(builtFolder: string): string {
  const moduleName = (name: string): string => `"${ADDON_PATH}/lib/${name}.js"`;
  // Grows as it is walked: rollup moves what several entries share into chunks.
  const names = new Set(["core", "mobmind"]);
  const modules: string[] = [];
  for (const name of names) {
    const body = readFileSync(`${builtFolder}/${name}.d.ts`, "utf8")
      .replace(/^declare /gm, "")
      .replace(/['"]\.\/([\w-]+)\.js['"]/g, (_, imported: string) => {
        names.add(imported);
        return moduleName(imported);
      });
    modules.push(`declare module ${moduleName(name)} {\n${body}}\n`);
  }
  return modules.join("\n");
}
