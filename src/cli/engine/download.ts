import { chmodSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { unzipSync } from "fflate";
import { ExitCode, Failure } from "../failure";
import {
  cacheFolder,
  ENGINE_TAG,
  executableIn,
  identify,
  patienceInSeconds,
  type Engine,
} from "./find";

const RELEASES = `https://github.com/godotjs/GodotJS/releases/download/${ENGINE_TAG}`;
const MAC = "macos-editor-app-4.6.1-v8.zip";
/** By system and processor. */
const ASSETS: Readonly<Partial<Record<string, string>>> = {
  "linux x64": "linux-editor-4.6.1-v8.zip",
  "win32 x64": "windows-editor-4.6.1-v8.zip",
  "darwin x64": MAC,
  "darwin arm64": MAC,
};

/** Downloads the editor into the cache. Nothing is kept unless it starts and has GodotJS. */
export async function installEngine(): Promise<Engine> {
  const asset = ASSETS[`${process.platform} ${process.arch}`];
  if (asset === undefined) {
    throw new Failure(
      `There is no official editor for ${process.platform} on ${process.arch}, so nothing was downloaded. Build one and set GODOT.`,
      ExitCode.noEngine,
    );
  }
  const url = `${process.env.MOBMIND_ENGINE_URL || RELEASES}/${asset}`;
  console.log(`Downloading ${url}`);
  const files = await downloadZip(url);

  const target = resolve(cacheFolder());
  mkdirSync(dirname(target), { recursive: true });
  const staging = mkdtempSync(join(dirname(target), ".download-"));
  try {
    unpack(files, staging);
    chmodSync(executableIn(staging), 0o755);
    const engine = identify(executableIn(staging), "the download");
    rmSync(target, { recursive: true, force: true });
    renameSync(staging, target);
    console.log(`Godot ${engine.version} with GodotJS is now at ${executableIn(target)}`);
    return { ...engine, path: executableIn(target) };
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

async function downloadZip(url: string): Promise<Record<string, Uint8Array>> {
  const stalled = new AbortController();
  const watchdog = setTimeout(
    () => stalled.abort(new Error("the server went silent")),
    patienceInSeconds() * 1000,
  );
  try {
    const response = await fetch(url, { signal: stalled.signal });
    if (!response.ok || response.body === null)
      throw new Error(`the server answered ${response.status}`);
    const chunks: Uint8Array[] = [];
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      chunks.push(chunk);
      watchdog.refresh();
    }
    return unzipSync(Buffer.concat(chunks));
  } catch (error) {
    const { message, cause } = error as Error;
    const reason = cause instanceof Error ? cause.message : message;
    throw new Failure(
      `The download failed: ${reason}. Fetch ${url} yourself and set GODOT.`,
      ExitCode.noEngine,
    );
  } finally {
    clearTimeout(watchdog);
  }
}

function unpack(files: Record<string, Uint8Array>, folder: string): void {
  for (const [name, bytes] of Object.entries(files)) {
    if (name.endsWith("/")) continue;
    const path = resolve(folder, name);
    if (!path.startsWith(folder + sep)) {
      throw new Failure(
        `The download was refused: "${name}" would land outside its folder.`,
        ExitCode.noEngine,
      );
    }
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
  }
}
