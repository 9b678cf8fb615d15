import { readFileSync } from "node:fs";
import { catalogue } from "../../src/core";

/** The script files that version 1 put into a project, by their paths there. */
export function stubsOfVersion1() {
  return Object.fromEntries(
    catalogue.flatMap(({ name, nativeBase, script }) => {
      const path = `addons/mobmind/${script.replace(/gd$/, "js")}`;
      const heading =
        nativeBase === "Resource" ? `${name} extends Resource` : `0${name} extends Object`;
      return [
        [
          path,
          `// exports.default = class ${heading}\nexports.default = require("../lib/mobmind.js").scriptFor("${name}");\n`,
        ],
        [`${path}.uid`, readFileSync(`addons/mobmind/${script}.uid`, "utf8")],
      ];
    }),
  );
}

/** As a scene that was written by hand, or copied from a preset, names its scripts. */
export function withoutScriptUids(text) {
  return text.replace(/(?<=\[ext_resource type="Script") uid="[^"]+"/g, "");
}
