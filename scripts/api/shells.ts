// Learns each script's methods and signals by loading the built addon, with blanks for Godot's classes.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compileFunction } from "node:vm";
import ts from "typescript";
import { filesUnder } from "../../src/cli/files";
import { formsOf, isPrivate } from "./typescript";

export const ADDON = "addons/mobmind";

/** Returns a function from a script's path to its members, each as its forms. */
export function loadShells(): (script: string) => string[][] {
  const declared = declaredMethods();
  const anything = (make: () => unknown): object =>
    new Proxy<Record<string | symbol, unknown>>(
      {},
      {
        get: (made, key) => (made[key] ??= make()),
      },
    );
  const modules = new Map<string, object>([
    ["godot", anything(() => class {})],
    ["godot-jsb", { internal: anything(() => () => {}) }],
  ]);

  function load(path: string): object {
    const known = modules.get(path);
    if (known !== undefined) return known;
    const exports = {};
    modules.set(path, exports);
    const require = (name: string): object =>
      load(name.startsWith(".") ? join(dirname(path), name) : name);
    compileFunction(readFileSync(path, "utf8"), ["exports", "require"]).call(
      null,
      exports,
      require,
    );
    return exports;
  }

  return (script) => {
    const shell = (
      load(join(ADDON, script)) as { default: { prototype: object; signals?: string[] } }
    ).default;
    const methods = new Map<string, string[]>();
    for (
      let level = shell.prototype;
      level !== Object.prototype;
      level = Object.getPrototypeOf(level) as object
    ) {
      for (const name of Object.getOwnPropertyNames(level)) {
        // The bundler may number a class's name.
        const className = level.constructor.name.replace(/\$\d+$/, "");
        const method = declared.find(
          (other) => other.name === name && other.className === className,
        );
        if (method !== undefined && !methods.has(name)) methods.set(name, method.forms);
      }
    }
    return [...methods.values(), ...(shell.signals ?? []).map((name) => [`signal ${name}`])];
  };
}

/** The methods that Godot's side is meant to call: public, and in snake_case. */
function declaredMethods(): { className: string; name: string; forms: string[] }[] {
  const methods: ReturnType<typeof declaredMethods> = [];
  const visit = (node: ts.Node): void => {
    if (ts.isMethodDeclaration(node) && ts.isClassLike(node.parent) && !isPrivate(node)) {
      const name = node.name.getText();
      const forms = formsOf(node).map((form) => `method ${form}`);
      if (/^[a-z][a-z\d_]*$/.test(name))
        methods.push({ className: node.parent.name?.text ?? "", name, forms });
    }
    ts.forEachChild(node, visit);
  };
  for (const path of filesUnder("src/godot")) {
    const text = readFileSync(`src/godot/${path}`, "utf8");
    if (!path.endsWith(".d.ts"))
      visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
  }
  return methods;
}
