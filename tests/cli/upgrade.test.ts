import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readlinkSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { CHECKSUMS, listChecksums } from "../../src/cli/install/checksums";
import { installAddon } from "../../src/cli/install/install_addon";
import { scratchFolder } from "../support/engine";
import { contentsOf, makeProject, writeFiles } from "../support/projects";

function release(files) {
  const folder = writeFiles(scratchFolder(), files);
  return writeFiles(folder, { [CHECKSUMS]: listChecksums(folder) });
}

const OLD = release({
  "mob.js": "1\n",
  "mob.js.uid": "uid://mob\n",
  "gone.js": "1\n",
  "gone.js.uid": "uid://gone\n",
  "presets/cow.tscn": "1\n",
  "presets/dodo.tscn": "1\n",
});
const NEW = release({
  "mob.js": "2\n",
  "mob.js.uid": "uid://mob\n",
  "added.js": "2\n",
  "presets/cow.tscn": "2\n",
});
const UPGRADED = { ...contentsOf(NEW), "presets/dodo.tscn": "1\n" };

function projectWith(edits, files = {}) {
  const project = makeProject();
  writeFiles(project, files);
  const addon = writeFiles(join(project, "addons/mobmind"), { ...contentsOf(OLD), ...edits });
  return { project, addon };
}

test.each([
  ["old code goes, and an old preset stays", {}, {}, []],
  [
    "a file of the user's stays",
    { "presets/é x.tres": "mine" },
    { "presets/é x.tres": "mine" },
    [],
  ],
  [
    "an edited preset stays",
    { "presets/cow.tscn": "mine" },
    { "presets/cow.tscn": "mine" },
    [/Kept your own addons\/mobmind\/presets\/cow.tscn. To take the new one/],
  ],
  [
    "what git and Windows changed is not an edit",
    {
      "presets/cow.tscn": "\uFEFF1\r\n",
      "gone.js": "1\r\n",
      [CHECKSUMS]: `\uFEFF${contentsOf(OLD)[CHECKSUMS].replaceAll("\n", "\r\n")}`,
    },
    {},
    [],
  ],
  [
    "edited code is set aside, and not over an earlier copy",
    { "mob.js": "mine", "mob.js.bak": "earlier" },
    { "mob.js.2.bak": "mine", "mob.js.bak": "earlier" },
    [/Replaced addons\/mobmind\/mob.js.*as mob.js.2.bak/],
  ],
  [
    "a file of the user's that has a new file's name is set aside",
    { "added.js": "mine" },
    { "added.js.bak": "mine" },
    [/as added.js.bak/],
  ],
  [
    "edited code that is no longer shipped stays, with its uid",
    { "gone.js": "mine" },
    { "gone.js": "mine", "gone.js.uid": "uid://gone\n" },
    [/Kept addons\/mobmind\/gone.js/],
  ],
  [
    "a uid that the editor made up stays",
    { "mob.js.uid": "uid://own\n" },
    { "mob.js.uid": "uid://own\n" },
    [],
  ],
])("in an upgrade, %s", (_, edits, extra, messages) => {
  const { project, addon } = projectWith(edits);
  const notes = [];
  installAddon(NEW, project, (note) => notes.push(note));
  expect(notes).toEqual(messages.map((m) => expect.stringMatching(m)));
  expect(contentsOf(addon)).toEqual({ ...UPGRADED, ...extra });
  installAddon(NEW, project);
  expect(contentsOf(addon)).toEqual({ ...UPGRADED, ...extra });
});

test("an edited preset that is deleted gives way to the new one", () => {
  const { project, addon } = projectWith({ "presets/cow.tscn": "mine" });
  installAddon(NEW, project);
  rmSync(join(addon, "presets/cow.tscn"));
  installAddon(NEW, project);
  expect(contentsOf(addon)).toEqual(UPGRADED);
});

test("a user's relative link stays relative", () => {
  const { project, addon } = projectWith({});
  symlinkSync("../../project.godot", join(addon, "mine"));
  installAddon(NEW, project);
  expect(readlinkSync(join(addon, "mine"))).toBe("../../project.godot");
});

test.each([
  ["another is under way", { ".mobmind-installing/a": "" }, /Another install/],
  [
    "the folder was made again after a cut in the swap",
    { "addons/.mobmind-old/mine.tres": "mine", "addons/.mobmind-new/a": "" },
    /left your files in .*mobmind-old/,
  ],
])("when %s, an install changes nothing", (_, files, message) => {
  const project = writeFiles(projectWith({}).project, files);
  const before = contentsOf(project);
  expect(() => installAddon(NEW, project)).toThrow(message);
  expect(contentsOf(project)).toEqual(before);
});

test.each(["killed", "refused"])("an install that is %s at any step loses nothing", (how) => {
  const installer = join(scratchFolder(), "installer.mjs");
  buildSync({
    entryPoints: ["src/cli/install/install_addon.ts"],
    outfile: installer,
    bundle: true,
    format: "esm",
    platform: "node",
    banner: {
      js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);',
    },
  });
  const edits = { "mine.tres": "mine", "mob.js": "mine", "presets/cow.tscn": "mine" };
  const scene = 'path="res://addons/mobmind/nodes/mob.js"';
  const scenes = { "a.tscn": scene, "b.tscn": scene };
  const unbroken = projectWith(edits, scenes);
  const stateOf = ({ project, addon }) => ({
    addon: contentsOf(existsSync(addon) ? addon : join(addon, "../.mobmind-old")),
    settings: contentsOf(project)["project.godot"],
  });
  const before = stateOf(unbroken);
  installAddon(NEW, unbroken.project);
  const after = stateOf(unbroken);

  const cuts = new Set();
  for (let nth = 1; ; nth++) {
    const { project, addon } = projectWith(edits, scenes);
    const { stdout, signal, status } = spawnSync(
      process.execPath,
      ["tests/support/interrupt.mjs", NEW, project, how, String(nth)],
      { env: { INSTALLER: pathToFileURL(installer).href }, encoding: "utf8" },
    );
    if (stdout === "" && status === 0) break;
    expect([stdout.slice(0, 6), signal]).toEqual(["cut at", how === "killed" ? "SIGKILL" : null]);
    cuts.add(stdout.trim());
    if (how === "refused") expect(existsSync(addon), stdout).toBe(true);
    expect([before, { ...after, settings: before.settings }, after]).toContainEqual(
      stateOf({ project, addon }),
    );
    expect(contentsOf(project)["a.tscn"]).toMatch(/^path=.*mob\.(js|gd)"$/);
    const lock = join(project, ".mobmind-installing");
    if (existsSync(lock)) utimesSync(lock, 0, 0);
    installAddon(NEW, project);
    expect(contentsOf(project), stdout).toEqual(contentsOf(unbroken.project));
    expect(readdirSync(join(project, "addons"))).toEqual(["mobmind"]);
  }
  expect([...cuts]).toEqual(
    expect.arrayContaining(["copyFile", "writeFile", "rename", "unlink"].map((s) => `cut at ${s}`)),
  );
});
