// The plugin's part in an upgrade, for a project that got the addon by unpacking the zip.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { enablePlugin } from "../../src/cli/project_settings";
import { useEditor } from "../support/editor";
import { engineTest, runEngine } from "../support/engine";
import { ourProblemsIn, runForResult } from "../support/game";
import { contentsOf, makeProject } from "../support/projects";
import { stubsOfVersion1, withoutScriptUids } from "../support/version_1";

const MOB = contentsOf("tests/fixtures/v1/scenes/mobs")["zombie.tscn"];

function unzipInto(files) {
  const project = makeProject({
    "project.godot": enablePlugin("config_version=5\n", "project.godot"),
    ...files,
  });
  cpSync("addons/mobmind", join(project, "addons/mobmind"), { recursive: true });
  return project;
}

const script = (body) =>
  `extends SceneTree\nfunc _initialize() -> void:\n${body}\n\tprint("@@result ", JSON.stringify(seen))\n\tquit()\n`;

engineTest(
  "the plugin removes the stubs, and asks before it updates the user's files",
  async () => {
    const files = {
      "by_uid.tscn": MOB.replace("cbqovaxcp7x4s", "bmadeup12345"),
      "é by path.tscn": withoutScriptUids(MOB)
        .replace(/ uid="\S+"/, "")
        .replaceAll("\n", "\r\n"),
    };
    const project = unzipInto({
      ...stubsOfVersion1(),
      "addons/mobmind/nodes/mob.js.uid": "uid://bmadeup12345\n",
      ...files,
      "open.gd": script(
        "\tvar mob: Mob = load(OS.get_cmdline_user_args()[0]).instantiate()\n\tvar seen := mob.brain is ZombieAi\n\tmob.free()",
      ),
    });
    const opens = async (file) =>
      (await runForResult(project, ["--script", "open.gd", "--", file])).seen;

    const declined = await useEditor(project, ["decline_the_upgrade"]);
    expect(declined.seen.asked).toContain("\nby_uid.tscn\né by path.tscn");
    const kept = contentsOf(project);
    expect(kept).toMatchObject(files);
    expect(
      Object.keys(kept).filter((path) => /^addons.*(nodes|resources)\/.*\.js/.test(path)),
    ).toEqual([]);
    expect(await opens("by_uid.tscn")).toBe(true);

    const { output } = await useEditor(project, ["accept_the_upgrade"]);
    expect(output).toContain("Updated the script paths in é by path.tscn.");
    for (const [path, text] of Object.entries(files))
      expect(contentsOf(project)[path]).toBe(text.replaceAll('.js"', '.gd"'));
    expect(await opens("é by path.tscn")).toBe(true);
    expect((await useEditor(project, ["decline_the_upgrade"])).seen.asked).toBe("");
  },
);

engineTest("a project keeps its own Mob and Weapon, and ours run under a prefix", async () => {
  const project = unzipInto({
    "a/mob.gd": "class_name Mob\nextends Node2D\n",
    "z/weapon.gd": "class_name Weapon\nextends Resource\nvar mine := true\n",
    "use.gd": script(`\tawait process_frame
\tvar ours: MmMob = load("res://addons/mobmind/presets/raider.tscn").instantiate()
\troot.add_child(ours)
\tvar theirs := Mob.new()
\troot.add_child(theirs)
\tvar gun := MmWeapon.new()
\tvar seen := [theirs.get_class(), Weapon.new().mine, ours.get_health(), gun.damage > 0]`),
  });
  const { output } = await runEngine(project, ["--import"]);
  expect(output).toContain("res://a/mob.gd has the name Mob");
  const { seen, problems } = await runForResult(project, ["--script", "use.gd"]);
  expect([seen, problems]).toEqual([["Node2D", true, 24, true], []]);

  // The next version's zip brings the usual names back.
  cpSync("addons/mobmind/nodes", join(project, "addons/mobmind/nodes"), { recursive: true });
  await runEngine(project, ["--import"]);
  expect(ourProblemsIn((await runEngine(project, ["--import"])).output)).toEqual([]);
  expect((await runForResult(project, ["--script", "use.gd"])).seen).toEqual(seen);
});
