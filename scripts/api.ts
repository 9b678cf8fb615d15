// Records additions to the public API. It refuses to record a removal or a change.
import { writeFileSync } from "node:fs";
import { BROKEN, compare, currentApi, recordedApi, SNAPSHOT } from "./api/snapshot";

const api = currentApi();
const { added, lost } = compare(recordedApi(), api);
if (lost.length > 0) {
  console.error(`${BROKEN}\n${lost.join("\n")}`);
  process.exitCode = 1;
} else {
  writeFileSync(SNAPSHOT, `${[...api.entries].sort().join("\n")}\n`);
  console.log(`Recorded ${added.length} addition(s) in ${SNAPSHOT}.`);
}
