// The global class names that a project's own files declare.

const GDSCRIPT_NOISE = /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*/g;
const COMMENTS = /\/\*[^]*?\*\/|\/\/.*/g;

/** LimboAI lists its classes nowhere but in its binary. */
const LIMBOAI_CLASSES = ["BehaviorTree"];

export const DECLARES_CLASSES = /\.(gd|[cm]?js|ts|cs|gdextension)$/i;

export function classesIn(path: string, text: string): string[] {
  const all = (source: string, pattern: RegExp): string[] =>
    [...source.matchAll(pattern)].map(([, name]) => name);
  switch (DECLARES_CLASSES.exec(path)?.[1].toLowerCase()) {
    case undefined:
      return [];
    case "gd":
      return all(text.replace(GDSCRIPT_NOISE, ""), /\bclass_name[\s\\]+(\w+)/g);
    case "cs":
      return all(text.replace(COMMENTS, ""), /\bGlobalClass\b[^{]*?\bclass\s+(\w+)/g);
    case "gdextension":
      return [
        ...all(/^\[icons\][^[]*/m.exec(text)?.[0] ?? "", /^\s*(\w+)\s*=/gm),
        ...(/limboai/i.test(text) ? LIMBOAI_CLASSES : []),
      ];
    default:
      // GodotJS counts these in comments too.
      return all(text, /(?:export\s+default\s+class|exports\.default\s*=(?:\s*class\b)?)\s*(\w+)/g);
  }
}

/** The types within one GDScript that a global class of the same name would stop it from parsing. */
export function localTypesIn(path: string, text: string): string[] {
  if (!/\.gd$/i.test(path)) return [];
  const code = text.replace(/^.*\bconst\b.*addons\/mobmind\/.*/gm, "").replace(GDSCRIPT_NOISE, "");
  return [...code.matchAll(/\b(class|enum|const)\s+(\w+)/g)]
    .filter(
      ([, kind, name]) =>
        kind === "class" ||
        new RegExp(`(?::|->|\\[|\\b(?:as|is|extends))[ \\t]*${name}\\b(?![.(])`).test(code),
    )
    .map(([, , name]) => name);
}

/** What a GDScript extends: a quoted path, or a name. */
export function baseIn(text: string): { path?: string; name?: string } {
  const code = text.replace(GDSCRIPT_NOISE, (found, at: number) =>
    /extends[\s\\]*$/.test(text.slice(Math.max(0, at - 32), at)) && found[0] !== "#" ? found : "",
  );
  const [, path, name] =
    /^\uFEFF?(?:(?!class\s)\S.*?\s)?extends[\s\\]*(?:["'](.+?)["']|(\w+))/m.exec(code) ?? [];
  return { path, name };
}
