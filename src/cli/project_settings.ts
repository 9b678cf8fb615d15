import { Construct, parseSettings, SceneError } from "../sandbox/format/parse";

const PLUGIN = "res://addons/mobmind/plugin.cfg";
const GODOT_4_CONFIG = 5;

/** The text of a project.godot with the plugin enabled. */
export function enablePlugin(text: string, file: string): string {
  return addToList(text, file, "editor_plugins/enabled", PLUGIN);
}

/** The text of a project.godot with an item in one of its lists. Every other byte stays as it was. */
export function addToList(text: string, file: string, setting: string, item: string): string {
  const [heading, key] = setting.split("/");
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const entry = `${key}=PackedStringArray("${item}")`;
  const settings = parseSettings(text, file);
  const version = settings[0].properties.get("config_version");
  if (typeof version?.value === "number" && version.value < GODOT_4_CONFIG) {
    throw new SceneError(
      `${file}:${version.line}: this project is from Godot 3 or earlier. Convert it in Godot 4 first.`,
    );
  }
  const sections = settings.filter(({ tag }) => tag === heading);
  const section = sections.filter(({ properties }) => properties.has(key)).at(-1) ?? sections.at(0);
  if (section === undefined) {
    const gap = text.endsWith("\n") || text === "" ? newline : newline + newline;
    return `${text}${gap}[${heading}]${newline}${newline}${entry}${newline}`;
  }
  const property = section.properties.get(key);
  if (property === undefined) return insert(text, section.headingEnd, newline + newline + entry);
  const { value } = property;
  const list =
    value instanceof Construct && value.name === "PackedStringArray" ? value.args : value;
  if (!Array.isArray(list) || list.some((one) => typeof one !== "string")) {
    throw new SceneError(`${file}:${property.line}: ${key} must be a PackedStringArray.`);
  }
  if (list.includes(item)) return text;
  const at = property.start + endOfItems(text.slice(property.start, property.end));
  return insert(text, at, `${list.length > 0 ? ", " : ""}"${item}"`);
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
