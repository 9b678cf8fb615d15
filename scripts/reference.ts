// Writes the reference page from the types' declarations.
import { writeFileSync } from "node:fs";
import { REFERENCE_FILE, referencePage } from "./reference/page";

writeFileSync(REFERENCE_FILE, await referencePage());
console.log(`Wrote ${REFERENCE_FILE}.`);
