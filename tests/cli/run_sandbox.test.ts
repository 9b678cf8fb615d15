import { cpSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { mobmind } from "../support/cli";
import { Level } from "../support/level";
import { contentsOf, makeProject } from "../support/projects";

function projectWithCow(name, properties) {
  const level = new Level().floor().mob(name, "cow", [0, 0, 0], properties);
  const project = makeProject({ "levels/pré vert.tscn": String(level) });
  cpSync("addons/mobmind", join(project, "addons/mobmind"), { recursive: true });
  return project;
}

function recordingsIn(page) {
  return JSON.parse(/type="application\/json">(.*?)<\/script>/s.exec(page)[1]);
}

test("with no engine it says how to get one, runs the demo and writes a replay that needs nothing else", async () => {
  const { code, stdout, stderr, cwd } = await mobmind([
    "run",
    "--project",
    resolve("demo_project"),
    "--seconds",
    "10",
  ]);
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(
    /No GodotJS engine was found[^]*mobmind engine install[^]*in the sandbox instead/,
  );
  const scenes = ["bat", "cow", "dolphin", "zombie"];
  for (const scene of scenes)
    expect(stdout).toMatch(new RegExp(`${scene}.tscn: 10 s in the sandbox \\.{10}\n.* ×\\d`));
  expect(readdirSync(join(cwd, "replays"))).toEqual(["replay.html"]);
  const page = contentsOf(cwd)["replays/replay.html"];
  expect(recordingsIn(page).map(({ name }) => name)).toEqual(expect.arrayContaining(scenes));
  expect(page).not.toMatch(/\bsrc=|href="(?!data:|#)|https?:\/\/|@import|\bfetch\(/);
});

test("a mob's name stays text in the replay and on the terminal", async () => {
  const name = "</script><b>$&\u001b[2J";
  const project = projectWithCow(name);
  const { code, stdout, cwd } = await mobmind([
    "run",
    "--project",
    project,
    "--seconds",
    "1",
    "--replay",
    "a.html",
  ]);
  expect(code).toBe(0);
  expect(stdout).toContain("</script><b>$&\\u001b[2J");
  const page = contentsOf(cwd)["a.html"];
  expect(page).not.toContain("</script><b>");
  expect(recordingsIn(page)[0].actors.map((actor) => actor.name)).toEqual([name]);
});

test.each([
  "pré vert",
  "pré vert.tscn",
  "./pré vert.tscn",
  "levels/pré vert.tscn",
  "res://levels/pré vert.tscn",
])("from inside the project, %j finds the scene", async (scene) => {
  const cwd = join(projectWithCow("Daisy"), "levels");
  const { code, stdout } = await mobmind(["run", scene, "--sandbox", "--seconds", "0.1"], { cwd });
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/^\nres:\/\/levels\/pré vert.tscn: .*\n {2}Daisy/),
  ]);
});

test("a scene that logs an error exits with 1", async () => {
  const project = projectWithCow("Daisy", { speed: -1 });
  const { code, stderr } = await mobmind(["run", "--project", project, "--seconds", "1"]);
  expect([code, stderr]).toEqual([
    1,
    expect.stringContaining("Daisy: speed is -1; it must be 0 or more"),
  ]);
});

const EMPTY = '[gd_scene format=3]\n[node name="A" type="Node"]\n';

test.each([
  ["no project", null, [], /not inside a Godot project/],
  ["a missing project", null, ["--project", "nowhere"], /nowhere is not a Godot project/],
  ["a missing scene", { "barn.tscn": EMPTY }, ["bran"], /no scene bran .* It has: barn\./],
  [
    "two scenes of one name",
    { "a/x.tscn": EMPTY, "b/x.tscn": EMPTY },
    ["x"],
    /res:\/\/a\/x.tscn, res:\/\/b\/x.tscn/,
  ],
  ["no mobs", { "barn.tscn": EMPTY }, [], /No scene .* has mobs/],
  ["a cut scene", { "barn.tscn": EMPTY.slice(0, -4) }, ["barn"], /barn.tscn:2: .*cut short/],
])(
  "with %s it exits with 2, says why in a line and writes nothing",
  async (_, files, args, message) => {
    const project = files === null ? [] : ["--project", makeProject(files)];
    const { code, stderr, cwd } = await mobmind(["run", "--sandbox", ...project, ...args]);
    expect(stderr).toMatch(/^mobmind: .*\n$/);
    expect(stderr).toMatch(message);
    expect([code, readdirSync(cwd)]).toEqual([2, []]);
  },
);
