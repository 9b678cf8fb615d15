import { readFileSync } from "node:fs";
import { ADDON_PATH } from "../../src/godot/addon";

/** The typings as ambient modules, since TypeScript cannot follow a `res://` import by itself. */
export function ambientTypings(builtFolder: string): string {
  return ["core", "mobmind"]
    .map((name) => {
      const body = readFileSync(`${builtFolder}/${name}.d.ts`, "utf8")
        .replace(/^declare /gm, "")
        .replace(/(['"])\.\/core\.js\1/g, `"${ADDON_PATH}/lib/core.js"`);
      return `declare module "${ADDON_PATH}/lib/${name}.js" {\n${body}}\n`;
    })
    .join("\n");
}
