import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { REFERENCE_FILE, referencePage } from "../../scripts/reference/page";
import { parameterTable } from "../../scripts/reference/parameters";
import { catalogue, float, metres } from "../../src/core";

test("the reference is up to date", async () => {
  expect(
    readFileSync(REFERENCE_FILE, "utf8"),
    `${REFERENCE_FILE} is stale. Run "npm run reference" and commit it`,
  ).toBe(await referencePage());
});

test("it has a heading and a script path for every type", async () => {
  const page = await referencePage();
  for (const { className, script } of catalogue) {
    expect(page).toContain(`\n### ${className}\n`);
    expect(page).toContain(`\`${script}\``);
  }
});

test("an inherited parameter is listed again only if it differs", () => {
  const base = { kept: metres(1, "Kept."), changed: metres(1, "Changed.") };
  const table = parameterTable({ ...base, changed: metres(2, "Changed.") }, base);
  expect(table).toContain("| `changed` | float | 2 m | ≥ 0 | Changed. |");
  expect(table).not.toContain("kept");
});

test("a kind that it has never met goes by its own name", () => {
  const table = parameterTable({ petNames: { kind: "novel", default: ["Rex"], help: "Pets." } });
  expect(table).toContain('| `pet_names` | novel | `["Rex"]` | Pets. |');
});

test("help that looks like markup stays in its cell as text", () => {
  expect(parameterTable({ x: float(0, { help: "|x| <b>" }) })).toContain("| \\|x\\| \\<b> |");
});
