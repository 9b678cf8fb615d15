import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { scratchFolder } from "./engine";

/** Runs the built command as on a fresh machine: no input, no cache, and only Node on PATH. */
export async function mobmind(args, { env = {}, cwd = scratchFolder() } = {}) {
  const bin = scratchFolder();
  symlinkSync(process.execPath, join(bin, "node"));
  const child = spawn(process.execPath, [resolve("dist/cli.js"), ...args], {
    cwd,
    env: { PATH: bin, MOBMIND_CACHE: scratchFolder(), ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code, stdout, stderr, cwd };
}

/** What a fake engine can do, as shell commands. */
export const Act = {
  godotJs: "echo mobmind-probe true 4.6.1-stable",
  stockGodot: "echo mobmind-probe false 4.6.1-stable",
  crash: "kill -KILL $$",
  hang: "exec node -e 'setInterval(() => {}, 1000)'",
};

export function fakeEngineScript({ probe = Act.godotJs, run = ":" } = {}) {
  return `#!/bin/sh\ncase "$*" in\n*probe.gd*) ${probe} ;;\n*) ${run} ;;\nesac\n`;
}

export function fakeEngine(acts) {
  const path = join(scratchFolder(), "godotjs");
  writeFileSync(path, fakeEngineScript(acts), { mode: 0o755 });
  return path;
}
