import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { Act, fakeEngineScript, mobmind } from "../support/cli";
import { scratchFolder } from "../support/engine";
import { contentsOf } from "../support/projects";

const release = (acts, name = "editor/godot") =>
  zipSync({ README: strToU8("Hello"), [name]: strToU8(fakeEngineScript(acts)) });
const sending = (body) => (response) => response.end(body);

/** Runs a command with the release host replaced by a local server. */
async function against(respond, env, args = ["engine", "install"]) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    respond(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const MOBMIND_ENGINE_URL = `http://127.0.0.1:${server.address().port}`;
    return { ...(await mobmind(args, { env: { ...env, MOBMIND_ENGINE_URL } })), requests };
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

test("a download is found afterwards, and a failed second one leaves it as it was", async () => {
  const env = { MOBMIND_CACHE: scratchFolder() };
  expect(await against(sending(release()), env)).toMatchObject({
    code: 0,
    requests: [expect.stringMatching(/editor.*\.zip$/)],
  });
  const installed = contentsOf(env.MOBMIND_CACHE);
  expect((await against(sending(release({ probe: Act.crash })), env)).code).toBe(4);
  expect(contentsOf(env.MOBMIND_CACHE)).toEqual(installed);
  expect((await mobmind(["engine"], { env })).stdout).toMatch(
    /the download cache:\n.*editor\/godot\n/,
  );
});

test.each([
  ["a 404", (response) => response.writeHead(404).end(), /the server answered 404/],
  ["a web page", sending("<html>Sign in to the network</html>"), /download failed/],
  ["half a zip", sending(release().slice(0, 100)), /download failed/],
  [
    "a dropped connection",
    (response) => response.write("PK", () => response.destroy()),
    /download failed/,
  ],
  ["silence", (response) => response.write("PK"), /went silent/],
  ["a stock Godot", sending(release({ probe: Act.stockGodot })), /stock Godot/],
  ["an empty zip", sending(zipSync({})), /cannot be run/],
  ["a path that climbs out", sending(release({}, "../godot")), /outside its folder/],
])("%s exits with 3 and leaves the cache empty", async (name, respond, message) => {
  const env = {
    MOBMIND_CACHE: scratchFolder(),
    MOBMIND_ENGINE_TIMEOUT: name === "silence" ? "1" : "",
  };
  const { code, stderr } = await against(respond, env);
  expect(stderr).toMatch(message);
  expect([code, readdirSync(env.MOBMIND_CACHE)]).toEqual([3, []]);
});

test("on a processor with no official build, it says so and downloads nothing", async () => {
  const pretend = 'Object.defineProperty(process,"arch",{value:"riscv64"})';
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(pretend)}`;
  expect(await against(sending(release()), { NODE_OPTIONS })).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/no official editor for \w+ on riscv64/),
    requests: [],
  });
});

test("nothing is downloaded unasked", async () => {
  const args = ["run", `${process.cwd()}/demo_project/scenes/bat.tscn`, "--seconds", "0.1"];
  expect(await against(sending(release()), {}, args)).toMatchObject({ code: 0, requests: [] });
});
