import { readdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { expect, test } from "vitest";
import { Act, fakeEngine, mobmind } from "../support/cli";

const RUN = ["run", "cow", "--project", resolve("demo_project")];

test.each([[["engine"]], [[...RUN, "--engine"]]])(
  "with no engine, command %# says how to get one and exits with 3",
  async (args) => {
    expect(await mobmind(args)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("mobmind engine install"),
    });
  },
);

test("GODOT comes before PATH", async () => {
  const [named, onPath] = [fakeEngine(), fakeEngine()];
  const PATH = dirname(onPath);
  expect((await mobmind(["engine"], { env: { PATH } })).stdout).toContain(
    `through PATH:\n${onPath}`,
  );
  expect((await mobmind(["engine"], { env: { PATH, GODOT: named } })).stdout).toContain(
    `through GODOT:\n${named}`,
  );
});

test.each([
  ["is missing", null, 3, /cannot be run \(ENOENT\)/],
  ["is a stock Godot", { probe: Act.stockGodot }, 3, /is a stock Godot 4\.6\.1/],
  ["is another program", { probe: "echo hello" }, 3, /does not answer as Godot 4 does/],
  ["crashes on starting", { probe: Act.crash }, 4, /crashed on starting \(SIGKILL\)/],
  ["hangs on starting", { probe: Act.hang }, 4, /hung on starting/],
  ["crashes in mid-run", { run: Act.crash }, 4, /crashed in res:\/\/scenes\/cow.tscn \(SIGKILL\)/],
  ["gives up in mid-run", { run: "echo no memory; exit 7" }, 4, /no memory\n.*exit code 7/],
  ["hangs in mid-run", { run: `echo 'mobmind: {"time":1}'; ${Act.hang}` }, 4, /hung in res:/],
  [
    "prints without end",
    { run: "exec node -e 'setInterval(console.log, 50, `hi`)'" },
    4,
    /hung in res:/,
  ],
  ["logs an error", { run: "echo 'SCRIPT ERROR: oops' >&2" }, 1, /oops\n.*1 error/],
])(
  "an engine that %s is an error, with no fallback and nothing written",
  async (_, acts, expected, message) => {
    const env = {
      GODOT: acts === null ? "nowhere" : fakeEngine(acts),
      MOBMIND_ENGINE_TIMEOUT: message.source.startsWith("hung") ? "2" : "",
    };
    const { code, stderr, cwd } = await mobmind(RUN, { env });
    expect(stderr).toMatch(message);
    expect([code, readdirSync(cwd)]).toEqual([expected, []]);
  },
);

test.each(["30.0005", "1e12"])("a timeout of %s works", async (MOBMIND_ENGINE_TIMEOUT) => {
  const env = { GODOT: fakeEngine({ run: "node -e 0" }), MOBMIND_ENGINE_TIMEOUT };
  expect(await mobmind(RUN, { env })).toMatchObject({ code: 0, stderr: "" });
});

test.each(["-1", "2m"])("a timeout of %s is refused", async (MOBMIND_ENGINE_TIMEOUT) => {
  const env = { GODOT: fakeEngine(), MOBMIND_ENGINE_TIMEOUT };
  expect(await mobmind(RUN, { env })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^mobmind: MOBMIND_ENGINE_TIMEOUT is .* seconds/),
  });
});
