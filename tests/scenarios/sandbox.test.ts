import { cpSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { Sandbox } from "../../src/sandbox";
import { scratchFolder, testProject } from "../support/engine";
import { SandboxStage } from "../support/sandbox_stage";
import { suites } from "./suites";

const project = scratchFolder();

beforeAll(async () => {
  cpSync(testProject(), project, { recursive: true });
  await Sandbox.load();
});

for (const [suite, scenarios] of Object.entries(suites)) {
  const shared = scenarios.filter(({ engineOnly }) => !engineOnly);
  if (shared.length === 0) continue;
  describe(suite, () => {
    for (const { name, run, problems } of shared) {
      test(name, () => {
        const stage = new SandboxStage(project);
        for (const steps = run(stage); !steps.next().done;) stage.step();
        stage.close();
        expect(stage.problems).toEqual(problems.map((pattern) => expect.stringMatching(pattern)));
      });
    }
  });
}
