// The shared scenarios run in 2D too, less those that a part of their name picks out here.
import { PIXELS } from "../support/flatten";
import { suites } from "./suites";

/** They need height, or a floor that can be missing. */
const SOLID = {
  contract: ["a body falls"],
  routes: [
    "30° ramp",
    "stays put after",
    "on a roof",
    "target overhead",
    "climbs steps",
    "stairs",
    "jumps a ledge",
  ],
  hazards: ["floor vanishes", "three jump links"],
  doors: ["the floor above it", "takes a mob over a link"],
  blocked: ["on a table", "a table's height", "evaded a grenade"],
  waterAndAir: ["dolphin", "floats", "altitudes"],
  attacks: ["not by a cliff"],
  breaching: ["a small demolish radius"],
  senses: ["goes up a ramp"],
  awareness: ["nearness, angle, movement, cover"],
  earshot: ["a floor twice that", "upstairs"],
  creatures: ["never stumbles into water"],
  soldiers: ["throws grenades now and then", "shoots the barrel"],
  spots: ["another storey", "its own storey", "low wall", "generator and test", "takes any anchor"],
  detail: ["up a ramp"],
  sameOutcomes: ["up a ramp"],
  strides: ["rides a", "drops through a floor", "conveyor", "its floor goes", "on hills"],
  hordes: [
    "a ramp",
    "on hills",
    "no collider under it",
    "ride a",
    "drawbridge",
    "bridge is freed",
    "terraces",
    "onto a roof",
    "a pole and a bar",
    "a door that shuts on",
    "a crate comes down",
    "hit by rays",
  ],
  bodies: [
    "falls",
    "fall through",
    "gravity",
    "an area",
    "slopes",
    "floor is taken",
    "over nothing",
  ],
};

/** They count on how a 3D navmesh is baked. 2D navigation has tests of its own. */
const BAKED = {
  routes: ["20,000 triangles"],
  hazards: ["a region that has no mesh", "a door link that closes"],
  doors: ["on layers that it lacks"],
  faults: ["no navmesh", "standing off the navmesh"],
  realGames: ["the seam between two regions"],
};

/** They use 3D lights, cameras, scenes or types, or a node's own units. mob_2d.test.ts and its like cover that ground. */
const OWN_NODES = {
  goals: ["written in code"],
  trees: ["a property and a variable each score"],
  leaves: ["sets the speed", "keeps its result", "conditions on a property", "an expression reads"],
  states: ["a guard in GDScript"],
  strides: ["moves smoothly just while", "that the camera sees", "a script moves sweeps"],
  courses: ["shows a turn"],
  hordes: ["the MultiMesh"],
  pooling: ["looking straight ahead", "change_scene_to_packed"],
  relocation: [
    "the game knocks back",
    "two worlds",
    "another world",
    "a saver whose",
    "a head and a model",
    "takes in a nudge",
  ],
  ownMovers: [""],
  nodeApi: ["properties and resources", "origin is at its middle"],
  bodies: ["a giant", "scaled", "mirrored", "huge push"],
  attacks: ["the demo's marker"],
  awareness: ["own lamps", "ambient light comes from", "light a lantern", "the mark over a guard"],
};

const isLeftOut = (suite, name) =>
  [SOLID, BAKED, OWN_NODES].some((list) => list[suite]?.some((part) => name.includes(part)));

/** In 2D, a message names 2D classes, and gives a Mob2D's speed in pixels. */
const flatWords = (text) =>
  text
    .replace(/3D|Vector3/g, (word) => word.replace("3", "2"))
    .replace(/(speed is .*it is )3/, (_, start) => start + 3 * PIXELS);

const reworded = (scenario) => ({
  ...scenario,
  problems: scenario.problems.map(({ source, flags }) => RegExp(flatWords(source), flags)),
});

export const flatSuites = Object.fromEntries(
  Object.entries(suites)
    .map(([suite, scenarios]) => [
      suite,
      scenarios.filter(({ name }) => !isLeftOut(suite, name)).map(reworded),
    ])
    .filter(([, scenarios]) => scenarios.length > 0),
);
