import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { ExitCode, Failure } from "../failure";

/** Runs `work` unless another install is under way. A lock whose process has died is taken over. */
export function withLock<Result>(file: string, work: () => Result): Result {
  if (!take(file)) {
    if (!isRunning(Number(readFileSync(file, "utf8")))) rmSync(file, { force: true });
    if (!take(file)) {
      throw new Failure(
        `Another install is under way here. If it is not, delete ${file}.`,
        ExitCode.badInput,
      );
    }
  }
  try {
    return work();
  } finally {
    rmSync(file, { force: true });
  }
}

function take(file: string): boolean {
  try {
    writeFileSync(file, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

function isRunning(pid: number): boolean {
  try {
    // In a container each run may have the same number. Signal 0 only asks.
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
