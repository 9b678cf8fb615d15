import { expect, test } from "vitest";
import { mobmind } from "../support/cli";

test.each([
  ["--help", /install[^]*run[^]*engine[^]*Exit codes/],
  ["install --help", /project\.godot/],
  ["run --help", /--sandbox[^]*--seconds[^]*--seed/],
  ["engine --help", /download the official/],
])("%s explains itself", async (line, help) => {
  expect(await mobmind(line.split(" "))).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(help),
  });
});

test.each([
  ["", "Usage:"],
  ["fly", "unknown command"],
  ["install", "missing required argument"],
  ["engine instal", "too many arguments"],
  ["run --fast", "unknown option"],
  ["run --engine --sandbox", "cannot be used with"],
  ["run --seconds 0", "above 0"],
  ["run --seconds 1,5", "above 0"],
  ["run --seconds 3601", "at most 3600"],
  ["run --seed 1.5", "whole number"],
])("%j is a usage error", async (line, message) => {
  expect(await mobmind(line.split(" ").filter(Boolean))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
