import { format, resolveConfig } from "prettier";
import { ADDON_PATH } from "../../src/godot/addon";
import { code, link, plain } from "./markdown";
import { parameterTable } from "./parameters";
import { baseOf, rootOf, sections, signalsOf, type Section } from "./sections";

export const REFERENCE_FILE = "docs/reference.md";

const INTRODUCTION = `# Reference

Every node and resource. \`npm run reference\` writes this page from the declarations in the source,
so edit those and not this.

Script paths are within \`${ADDON_PATH}/\`. A type has its base's parameters as well as those
in its own table. Names are as Godot shows them; in a TypeScript behaviour they are camelCase.`;

export async function referencePage(): Promise<string> {
  const groups = {
    Nodes: sections.filter(({ nativeBase }) => nativeBase !== "Resource"),
    Resources: sections.filter(({ nativeBase }) => nativeBase === "Resource"),
  };
  const blocks = [
    INTRODUCTION,
    ...Object.entries(groups).flatMap(([title, group]) => [`${title}:`, contents(group)]),
    ...Object.entries(groups).flatMap(([title, group]) => [
      `## ${title}`,
      ...group.flatMap(describe),
    ]),
  ];
  const options = { ...(await resolveConfig(REFERENCE_FILE)), filepath: REFERENCE_FILE };
  return format(blocks.join("\n\n"), options);
}

/** A line for each family. */
function contents(group: readonly Section[]): string {
  const lines = [...new Set(group.map(rootOf))].map((root) => {
    const subtypes = group.filter((other) => other !== root && rootOf(other) === root);
    const links = subtypes.map(({ name }) => link(name)).join(", ");
    return `- **${link(root.name)}**${links && `: ${links}`}`;
  });
  return lines.join("\n");
}

function describe(section: Section): string[] {
  const { name, type, nativeBase, script } = section;
  const base = baseOf(section);
  const parent = base === undefined ? nativeBase : link(base.name);
  const signals = Object.entries(signalsOf(type)).map(([signal, args]) =>
    code(`${signal}(${args.join(", ")})`),
  );
  return [
    `### ${name}`,
    script === undefined
      ? `Extends ${parent}. A base in code, with no script of its own.`
      : `${plain(type.help)}\n\nExtends ${parent}. Script: ${code(script)}.`,
    parameterTable(type.specs, base?.type.specs),
    signals.length === 0 ? "" : `Signals: ${signals.join(", ")}.`,
  ];
}
