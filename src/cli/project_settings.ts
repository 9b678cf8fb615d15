import { Construct, parseSettings, SceneError } from "../sandbox/format/parse";

const PLUGIN = "res://addons/mobmind/plugin.cfg";
const GODOT_4_CONFIG = 5;

/** The text of a project.godot with the plugin enabled. Every other byte stays as it was. */
export function enablePlugin(text: string, file: string): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const entry = `enabled=PackedStringArray("${PLUGIN}")`;
  const settings = parseSettings(text, file);
  const version = settings[0].properties.get("config_version");
  if (typeof version?.value === "number" && version.value < GODOT_4_CONFIG) {
    throw new SceneError(
      `${file}:${version.line}: this project is from Godot 3 or earlier. Convert it in Godot 4 first.`,
    );
  }
  const sections = settings.filter(({ tag }) => tag === "editor_plugins");
  const section =
    sections.filter(({ properties }) => properties.has("enabled")).at(-1) ?? sections.at(0);
  if (section === undefined) {
    const gap = text.endsWith("\n") || text === "" ? newline : newline + newline;
    return `${text}${gap}[editor_plugins]${newline}${newline}${entry}${newline}`;
  }
  const enabled = section.properties.get("enabled");
  if (enabled === undefined) return insert(text, section.headingEnd, newline + newline + entry);
  const { value } = enabled;
  const list =
    value instanceof Construct && value.name === "PackedStringArray" ? value.args : value;
  if (!Array.isArray(list) || list.some((plugin) => typeof plugin !== "string")) {
    throw new SceneError(
      `${file}:${enabled.line}: enabled must be a PackedStringArray of plugins.`,
    );
  }
  if (list.includes(PLUGIN)) return text;
  const at = enabled.start + endOfItems(text.slice(enabled.start, enabled.end));
  return insert(text, at, `${list.length > 0 ? ", " : ""}"${PLUGIN}"`);
}

/** Just after a list's last string, or its opening bracket if it has none. Comments do not count. */
function endOfItems(list: string): number {
  let end = 0;
  for (const { 0: token, index } of list.matchAll(/"[^"\\]*(?:\\[^][^"\\]*)*"|[;#].*|[([]/g)) {
    if (!/^[;#]/.test(token)) end = index + token.length;
  }
  return end;
}

function insert(text: string, at: number, addition: string): string {
  return text.slice(0, at) + addition + text.slice(at);
}
