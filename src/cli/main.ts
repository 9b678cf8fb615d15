#!/usr/bin/env node
import { CommanderError } from "commander";
import { SceneError } from "../sandbox/format/parse";
import { ExitCode, Failure } from "./failure";
import { packageVersion } from "./package";
import { makeProgram } from "./program";
import { printable } from "./summary";

try {
  await makeProgram(packageVersion()).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : ExitCode.badInput;
  } else if (error instanceof Failure || error instanceof SceneError || isSystemError(error)) {
    console.error(`mobmind: ${error.message.split("\n").map(printable).join("\n")}`);
    process.exitCode = error instanceof Failure ? error.exitCode : ExitCode.badInput;
  } else {
    throw error;
  }
}

function isSystemError(error: unknown): error is Error {
  return error instanceof Error && "syscall" in error;
}
