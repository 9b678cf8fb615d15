// Features add their members to Agent and Simulation with `declare module`, which names a source file.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const AUGMENTATION = /^declare module ["']\.[^"']*["'] \{\n([^]*?)^\}\n/gm;

/** The core's index with every feature, which its declarations would otherwise leave out. */
export const CORE_WITH_FEATURES = "dist/core_with_features.ts";

/** Makes those members plain interfaces beside their classes, which have to be in one chunk with them. */
export function featureTypings() {
  return {
    name: "feature-typings",
    options() {
      const imports = readdirSync("src/core", { recursive: true })
        .map((path) => `src/core/${path.replaceAll("\\", "/")}`)
        .filter((path) => path.endsWith(".ts"))
        .filter((path) =>
          /^declare module ".*\/(agent|simulation)"/m.test(readFileSync(path, "utf8")),
        )
        .sort()
        .map((path) => `import "../${path.replace(/\.ts$/, "")}";\n`);
      mkdirSync("dist", { recursive: true });
      writeFileSync(CORE_WITH_FEATURES, `export * from "../src/core/index";\n${imports.join("")}`);
    },
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle))
        chunk.code = chunk.code.replace(AUGMENTATION, (_block, body) =>
          body.replace(/^ {4}/gm, ""),
        );
      rmSync(CORE_WITH_FEATURES);
    },
  };
}
