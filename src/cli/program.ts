import { Command, InvalidArgumentError, Option } from "commander";
import { check } from "./check/command";
import { installEngine } from "./engine/download";
import { describeEngine } from "./engine/find";
import { install } from "./install/command";
import { run } from "./run";

const LONGEST_RUN = 3600;

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= LONGEST_RUN) return seconds;
  throw new InvalidArgumentError(`It must be a number above 0 and at most ${LONGEST_RUN}.`);
}

function parseSeed(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 32) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 0 to ${2 ** 32 - 1}.`);
}

export function makeProgram(version: string): Command {
  const program = new Command("mobmind")
    .version(version)
    .description("Installs, checks and runs Mobmind, the NPC AI addon for Godot.")
    .exitOverride()
    .addHelpText(
      "after",
      `
Exit codes:
  0  success
  1  the scene ran and logged errors, or check found some
  2  a bad argument, or a missing or unreadable project or scene
  3  no usable engine
  4  the engine crashed or hung`,
    );

  program
    .command("install")
    .description("copy the addon into a project and enable it, or upgrade it there")
    .argument("<project>", "the folder that holds project.godot")
    .action(install);

  program
    .command("check")
    .description("report the problems in scenes and resources, without the engine")
    .argument("<path>", "a .tscn, a .tres or a folder, on disk or as a res:// path")
    .option("--project <folder>", "the project; by default, the one around the path")
    .option("--strict", "fail on warnings too")
    .action(check);

  program
    .command("run")
    .description("run a scene in the engine, or in the sandbox if there is none")
    .argument(
      "[scene]",
      "a file, a res:// path or a bare name; without it, the main scene in a window, or else every scene that has mobs",
    )
    .option(
      "--project <folder>",
      "the project; by default, the one around the scene or this folder",
    )
    .option("--headless", "open no window")
    .addOption(new Option("--engine", "fail if there is no engine").conflicts("sandbox"))
    .option("--sandbox", "use the sandbox even if there is an engine")
    .option("--seconds <n>", "game time to run for; without a window, 30", parseSeconds)
    .option("--seed <n>", "the random seed; without a window, 1", parseSeed)
    .option("--replay <file>", "where the sandbox writes its replay", "replays/replay.html")
    .action(run);

  program
    .command("engine")
    .description("show the engine that was found")
    .action(describeEngine)
    .command("install")
    .description("download the official GodotJS editor into the cache")
    .action(async () => void (await installEngine()));

  return program;
}
