import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "res://addons/mobmind/lib/core.js": resolve("src/core/index.ts") } },
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: "tests/support/global_setup.ts",
    reporters: ["default", "./tests/support/engine_reporter.ts"],
    // The default leaves one of two cores idle, and most of the time is spent waiting for an engine.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 600_000,
    chaiConfig: { truncateThreshold: 2000 },
  },
});
