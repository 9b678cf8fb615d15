// Installs argv[2] into argv[3], and is cut off at its nth change to the disk: killed, or refused.
import console from "node:console";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import process from "node:process";

const [source, project, how, nth] = process.argv.slice(2);
const CHANGES = ["mkdir", "copyFile", "writeFile", "rename", "unlink", "rmdir", "symlink", "chmod"];
const { writeFileSync } = fs;
let count = 0;

for (const name of CHANGES) {
  const real = fs[`${name}Sync`];
  fs[`${name}Sync`] = (...args) => {
    if (++count !== Number(nth)) return real(...args);
    // A write gets as far as an empty file.
    if (name === "copyFile") writeFileSync(args[1], "");
    if (name === "writeFile") writeFileSync(args[0], "", args[2]);
    console.log(`cut at ${name}`);
    if (how === "killed") process.kill(process.pid, "SIGKILL");
    throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  };
}
syncBuiltinESMExports();

const { installAddon } = await import(process.env.INSTALLER);
installAddon(source, project);
