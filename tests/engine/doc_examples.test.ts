import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { examples } from "../support/docs";
import { engineTest, problemsIn, runEngine } from "../support/engine";
import { makeProject } from "../support/projects";

const PARSE_ALL = `extends SceneTree
func _init():
	for file in DirAccess.get_files_at("res://examples"):
		if file.ends_with(".uid"):
			continue
		var script = load("res://examples/" + file)
		print("@@parsed ", file, " ", script != null and script.can_instantiate())
	quit()
`;

async function parse(blocks) {
  const files = blocks.map(({ page, line, code }) => [
    `examples/${page.replace(/\W/g, "_")}_line_${line}.gd`,
    code,
  ]);
  const project = makeProject({ ...Object.fromEntries(files), "parse_all.gd": PARSE_ALL });
  cpSync("addons/mobmind", join(project, "addons/mobmind"), { recursive: true });
  await runEngine(project, ["--import"]);
  const { output } = await runEngine(project, ["--script", "parse_all.gd"]);
  return { output, parsed: output.match(/^@@parsed \S+ true/gm)?.length ?? 0 };
}

engineTest("every GDScript example in the docs parses", async () => {
  const blocks = examples("gdscript");
  expect(blocks.length).toBeGreaterThan(0);
  const { output, parsed } = await parse(blocks);
  expect([parsed, problemsIn(output)], output).toEqual([blocks.length, []]);
});

engineTest("a wrong GDScript example does not", async () => {
  const code = "extends Node\nfunc _ready():\n\tundeclared()\n";
  const { output, parsed } = await parse([{ page: "page.md", line: 10, code }]);
  expect(parsed).toBe(0);
  expect(output).toContain("page_md_line_10.gd:3");
});
