// What GodotJS gets wrong, each as a game would meet it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { enablePlugin } from "../../src/cli/project_settings";
import { engineTest, runEngine } from "../support/engine";
import { ourProblemsIn, makeGame, once, runForResult } from "../support/game";
import { file, Level } from "../support/level";

const CAMEL_CASE = "[GodotJS]\nruntime/core/camel_case_bindings_enabled=true\n";

function newGame(settings = "") {
  const guard = { script: file("res://guard.ts"), speed: 6, max_health: 33, post_radius: 8 };
  const files = {
    "project.godot": enablePlugin(`config_version=5\n${settings}`, "project.godot"),
    "guard.tscn": String(new Level({ navmesh: null }).mob("Guard", "blank", [0, 0, 0], guard)),
    "field.tscn": String(new Level().floor(60).mob("Horde", "horde", [0, 0, 0], { max_mobs: 0 })),
  };
  return makeGame(files, ["tests/fixtures/hazards"]);
}

const run = (project, steps) =>
  runForResult(project, ["--fixed-fps", "60", "--script", "hazards.gd", "--", ...steps]);

describe("in a game", () => {
  const session = once(() =>
    run(newGame(), [
      "subclass",
      "script_set_late",
      "share_a_signal",
      "free_a_target",
      "cross_the_binding",
      "draw_a_horde",
    ]),
  );
  const check = (name, body) => engineTest(name, async () => body((await session()).seen));

  engineTest("nothing is logged", async () => expect((await session()).problems).toEqual([]));

  check("a subclass with a property of its own keeps the Mob's saved values", ({ subclass }) =>
    expect(subclass).toEqual([6, 33, 8]),
  );

  check("a body that is given the script late is a Mob, run by a node with a name", ({ late }) =>
    expect(late).toEqual([7, true]),
  );

  check("two mobs can connect the same method to one signal", ({ alarmed }) =>
    expect(alarmed).toEqual([17, 17]),
  );

  check("a freed node is not taken for one that is made after it", ({ freed }) =>
    expect(freed).toEqual([true, true, null, null]),
  );

  check("lists and numbers reach GDScript as the manual says", ({ crossed, damaged }) => {
    expect(crossed).toEqual({
      list: true,
      activity: "PackedStringArray",
      speed: "float",
      whole: "float",
      half: 7.5,
    });
    expect(damaged).toEqual([2.5]);
  });

  check("drawing a horde does not pile up its buffers", ({ horde }) => {
    const oneUpload = horde.drawn * 12 * 4;
    expect(horde.drawn).toBe(400);
    expect(horde.growth).toBeLessThan(20 * oneUpload);
  });
});

describe("with camelCase bindings", () => {
  const MESSAGE = expect.stringMatching(/Mobmind does nothing .* turn off .*Camel Case/);
  const game = once(() => newGame(CAMEL_CASE));

  engineTest("a game logs one message, and its scenes keep their values", async () => {
    const { seen, problems } = await run(game(), ["use_with_camel_case"]);
    expect(problems).toEqual([MESSAGE]);
    expect(seen).toEqual({ actions: 8, guard: 6 });
    expect(readFileSync(join(game(), "saved.tscn"), "utf8")).toContain("\nsearch_radius = 25.0\n");
  });

  engineTest("the editor logs one message", async () => {
    const { code, output } = await runEngine(game(), ["--import"]);
    expect([code, ourProblemsIn(output)], output).toEqual([0, [MESSAGE]]);
  });
});
