import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { catalogue } from "../../src/core";
import { snakeCase } from "../../src/core/declaration/params";

test("each node has an icon of its own", () => {
  const icons = catalogue
    .filter(({ nativeBase }) => nativeBase !== "Resource")
    .map(({ name }) => readFileSync(`addons/mobmind/icons/${snakeCase(name)}.svg`, "utf8"));
  expect(new Set(icons).size).toBe(icons.length);
});
