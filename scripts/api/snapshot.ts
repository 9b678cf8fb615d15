import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { ExitCode } from "../../src/cli/failure";
import { makeProgram } from "../../src/cli/program";
import { listAddon } from "./godot";
import { Listing } from "./listing";
import { listExports } from "./typescript";

export const SNAPSHOT = "tests/fixtures/public_api.txt";
export const BROKEN =
  "These parts of the public API are gone or changed, which breaks users' projects. Put them " +
  `back. For a new major version, delete their lines from ${SNAPSHOT} and run npm run api.`;

/** Of the last build. */
export function currentApi(): Listing {
  const api = new Listing();
  listAddon(api);
  listExports(api);
  listCommand(api, makeProgram(""), "cli mobmind");
  for (const [meaning, code] of Object.entries(ExitCode)) api.add(`cli exit ${code} ${meaning}`);
  return api;
}

export function recordedApi(): string[] {
  return readFileSync(SNAPSHOT, "utf8").match(/.+/g) ?? [];
}

export function compare(
  recorded: readonly string[],
  { entries, implied }: Listing,
): { added: string[]; lost: string[] } {
  const known = new Set(recorded);
  return {
    added: [...entries].filter((entry) => !known.has(entry)),
    lost: recorded.filter((entry) => !entries.has(entry) && !implied.has(entry)),
  };
}

function listCommand(api: Listing, command: Command, path: string): void {
  const words = command.registeredArguments.map((argument) =>
    argument.required ? `<${argument.name()}>` : `[${argument.name()}]`,
  );
  api.add([path, ...words].join(" "));
  for (const { flags, defaultValue } of command.options)
    api.add(`${path} ${flags}${defaultValue === undefined ? "" : ` = ${String(defaultValue)}`}`);
  for (const inner of command.commands) listCommand(api, inner, `${path} ${inner.name()}`);
}
