import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RouteStop } from "../../src/core/kernel/route_stop";
import { checkSource } from "../../src/core/tooling/scene/check_node";
import { patrolShapes } from "../../src/editor/inspector/patrol_shapes";
import { Level, pointList } from "../support/level";
import { makeProject, writeFiles } from "../support/projects";
import { addBeat, addGuard, addMarkers, addPath, nodePath, routeTo } from "../support/routes";
import { readMain } from "../support/scene_text";

const project = makeProject();
cpSync("addons/mobmind", join(project, "addons/mobmind"), { recursive: true });

function warningsOf(patrol) {
  const level = addBeat(new Level(), "Beat", [[[1, 0, 0], 0, 2]]);
  addPath(addPath(addBeat(level, "Slow", [[[1, 0, 0], 0, -1]]), "Empty", []), "Line", [
    [[0, 0, 0]],
  ]);
  addMarkers(addGuard(level, patrol), "Guard", [[[1, 0, 0]]]);
  const guard = readMain(writeFiles(project, { "main.tscn": String(level) })).find("Guard");
  return checkSource(guard).problems.map(({ message }) => message);
}

test.each([
  [routeTo("Nowhere"), "route leads to no node"],
  [routeTo("Region"), "has no Marker3D children"],
  [routeTo("Empty"), "a Path3D with no points"],
  [routeTo("Slow"), '"wait" metadata is not a number of 0 or more'],
  [nodePath("../../Guard0"), "moves with the mob"],
])("the route %j is warned of", (route, warning) => {
  expect(warningsOf({ route })).toEqual([expect.stringContaining(warning)]);
});

test.each(["Beat", "Beat/Beat0", "Line", "../InAnotherScene"])("the route %s is not", (name) => {
  expect(warningsOf({ route: routeTo(name) })).toEqual([]);
});

test("points beside a route are warned of", () => {
  expect(warningsOf({ route: routeTo("Beat"), points: pointList([0, 0, 0]) })).toEqual([
    expect.stringContaining("points is ignored"),
  ]);
});

test("the gizmo gives each point's wait and facing, and closes only a loop", () => {
  const stops = [0, 4, 8].map((x) => {
    const stop = new RouteStop();
    stop.placeAt({ x, y: 0, z: 0 });
    return x === 4 ? Object.assign(stop, { yaw: 0, wait: 2.5 }) : stop;
  });
  const draw = (order) => patrolShapes(stops, { order, pause: 1, facesMarkers: true });
  expect(draw("loop").map(({ caption }) => caption.text)).toEqual(["0: 1 s", "1: 2.5 s", "2: 1 s"]);
  expect(draw("loop").map(({ lines }) => Math.min(...lines.map(({ z }) => z)))).toEqual([0, -1, 0]);
  expect(["loop", "once"].map((order) => draw(order)[2].lines.at(-1).x)).toEqual([0, 8]);
});
