import js from "@eslint/js";
import tseslint from "typescript-eslint";
import { layersRule } from "./scripts/layers.mjs";

const ENGINE = ["godot", "godot-jsb"];
/** Matches Node's modules if `noNode`, and any import that climbs out into one of `names`. */
const layers = (names, noNode = false) =>
  `${noNode ? "^node:|" : ""}\\.\\./(${names.join("|")})(/|$)`;

/** Imports point inward: editor to godot to core, and cli to sandbox to core. */
function forbidImports(folder, regex, paths = []) {
  const message = `src/${folder} must not depend on this; see docs/architecture.md.`;
  return {
    files: [`src/${folder}/**`],
    rules: {
      "no-restricted-imports": [
        "error",
        { paths: paths.map((name) => ({ name, message })), patterns: [{ regex, message }] },
      ],
    },
  };
}

export default tseslint.config(
  { ignores: ["dist", "addons", "replays", "demo_project/{addons,.godot,typings,gen}"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["src/**/*.ts", "scripts/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  forbidImports("core", `^[^.]|${layers(["godot", "editor", "sandbox", "cli", "upgrade"])}`),
  forbidImports("upgrade", `^[^.]|${layers(["godot", "editor", "sandbox", "cli"])}`),
  forbidImports("godot", layers(["editor", "sandbox", "cli"], true), ["godot-jsb"]),
  forbidImports("godot/binding", layers(["editor", "sandbox", "cli"], true)),
  forbidImports("editor", layers(["sandbox", "cli"], true), ["godot-jsb"]),
  forbidImports("sandbox", layers(["godot", "editor", "cli"]), ENGINE),
  forbidImports("cli", layers(["godot", "editor"]), ENGINE),
  {
    files: ["src/core/**"],
    plugins: { mobmind: { rules: { layers: layersRule } } },
    rules: {
      "mobmind/layers": "error",
      "@typescript-eslint/no-this-alias": ["error", { allowedNames: ["activation"] }],
      // That is how a feature adds its parameters and signals to the Mob's.
      "@typescript-eslint/no-empty-object-type": [
        "error",
        { allowInterfaces: "with-single-extends" },
      ],
      "no-restricted-globals": ["error", "Date", "console", "process", "setTimeout"],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }],
    },
  },
  {
    files: ["src/core/**"],
    ignores: ["src/core/tooling/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "PropertyDefinition[static=false] > ArrowFunctionExpression ThisExpression",
          message:
            "A field that closes over its object is a cycle, which quickjs-ng on Apple's systems never frees.",
        },
      ],
    },
  },
);
