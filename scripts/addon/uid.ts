import { createHash } from "node:crypto";

const DIGITS = "abcdefghijklmnopqrstuvwxy012345678";

/** A Godot resource UID that depends on the path alone, so users' scenes survive an upgrade. */
export function uidFor(path: string): string {
  const base = BigInt(DIGITS.length);
  // A shell has the uid of the .js file that stood in its place in version 1.
  const key = path.replace(/^((?:nodes|resources)\/\w+)\.gd$/, "$1.js");
  let id = createHash("sha256").update(`mobmind/${key}`).digest().readBigUInt64BE() >> 1n;
  let text = "";
  for (; id > 0n; id /= base) text = DIGITS[Number(id % base)] + text;
  return `uid://${text}`;
}
