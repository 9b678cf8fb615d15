// Has the editor save a new set of fixtures, such as tests/fixtures/v2/scenes. A set is never made twice.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findEngine, HOW_TO_GET_AN_ENGINE } from "../src/cli/engine/find";
import { installAddon } from "../src/cli/install/install_addon";
import { planFixtures } from "./fixtures/plan";

const SETTINGS = `config_version=5
[editor_plugins]
enabled=PackedStringArray("res://addons/freeze/plugin.cfg")
`;

const [name = ""] = process.argv.slice(2);
const destination = `tests/fixtures/${name}/scenes`;
const engine = findEngine();
if (!/^v\d[\d.]*$/.test(name) || existsSync(destination))
  throw new Error("Name a version that has no fixtures yet, as in: npm run fixtures -- v2");
if (engine === null) throw new Error(HOW_TO_GET_AN_ENGINE);

const project = mkdtempSync(join(tmpdir(), "mobmind-fixtures-"));
try {
  const plan = planFixtures();
  writeFileSync(join(project, "project.godot"), SETTINGS);
  writeFileSync(join(project, "plan.json"), JSON.stringify(plan));
  cpSync("scripts/fixtures/freeze", join(project, "addons/freeze"), { recursive: true });
  cpSync("tests/fixtures/scenes/dump.gd", join(project, "dump.gd"));
  installAddon("addons/mobmind", project);
  for (const args of [
    ["--editor", "--quit-after", "20000"],
    ["--import"],
    ["--script", "dump.gd", "--", "res://frozen"],
  ]) {
    execFileSync(engine.path, ["--headless", "--path", project, ...args], { stdio: "inherit" });
  }
  cpSync(join(project, "dump.json"), join(project, "frozen/stored.json"));
  for (const { file, script, values } of plan) {
    const saved = readFileSync(join(project, "frozen", file), "utf8");
    const missing = Object.keys(values).filter((key) => !saved.includes(`\n${key} = `));
    if (missing.length > 0) throw new Error(`${script} did not save ${missing.join(", ")}.`);
  }
  cpSync(join(project, "frozen"), destination, { recursive: true });
} finally {
  rmSync(project, { recursive: true, force: true });
}
