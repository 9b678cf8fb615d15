import lockfile from "proper-lockfile";
import { ExitCode, Failure } from "../failure";

/** Runs `work` unless another install is under way. The lock of one that was killed lapses in ten seconds. */
export function withLock<Result>(path: string, work: () => Result): Result {
  let release: () => void;
  try {
    release = lockfile.lockSync(path, { realpath: false, lockfilePath: path });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    throw new Failure(
      "Another install is under way here. Try again in ten seconds.",
      ExitCode.badInput,
    );
  }
  try {
    return work();
  } finally {
    release();
  }
}
