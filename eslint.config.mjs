import js from "@eslint/js";
import tseslint from "typescript-eslint";

const ENGINE = ["godot", "godot-jsb"];
const layer = (name) => `**/${name}/**`;

/** Imports point inward: editor to godot to core, and cli to sandbox to core. */
function forbidImports(folder, patterns, paths = []) {
  const message = `src/${folder} must not depend on this; see docs/architecture.md.`;
  return {
    files: [`src/${folder}/**`],
    rules: {
      "no-restricted-imports": [
        "error",
        { paths: paths.map((name) => ({ name, message })), patterns: [{ ...patterns, message }] },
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
  forbidImports("core", { regex: "^[^.]|/(godot|editor|sandbox|cli)/" }),
  forbidImports("godot", { group: ["node:*", ...["editor", "sandbox", "cli"].map(layer)] }),
  forbidImports("editor", { group: ["node:*", ...["sandbox", "cli"].map(layer)] }),
  forbidImports("sandbox", { group: ["godot", "editor", "cli"].map(layer) }, ENGINE),
  forbidImports("cli", { group: ["godot", "editor"].map(layer) }, ENGINE),
  {
    files: ["src/core/**"],
    rules: {
      "no-restricted-globals": ["error", "Date", "console", "process", "setTimeout"],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }],
    },
  },
);
