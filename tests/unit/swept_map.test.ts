import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { SweptMap } from "../../src/core/base/swept_map";

function liveBytes() {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  return process.memoryUsage().heapUsed;
}

test("a sweep takes in changes, ends, and starts again", () => {
  const map = new SweptMap();
  for (const key of "abc") map.set(key, key.toUpperCase());
  expect(map.next()).toEqual(["a", "A"]);
  map.delete("b");
  map.set("d", "D");
  const rest = [map.next(), map.next(), map.next(), map.next()];
  expect(rest).toEqual([["c", "C"], ["d", "D"], null, ["a", "A"]]);
});

test("entries that come and go between sweeps, as pooled mobs do, leave nothing behind", () => {
  const map = new SweptMap();
  map.set(0, "first");
  map.next();
  map.delete(0);
  const before = liveBytes();
  for (let key = 1; key <= 100_000; key++) {
    map.set(key, "passing");
    map.delete(key);
  }
  expect(liveBytes() - before).toBeLessThan(1e6);
  expect(map.next()).toBeNull();
});
