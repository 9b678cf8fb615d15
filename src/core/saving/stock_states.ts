import { Lifecycle } from "../behavior/lifecycle";
import { typeName } from "../declaration/definition";
import { isFiniteVec3 } from "../math/vec3";
import { Entity } from "../runtime/entity";
import { isRecord } from "./save_text";
import { FURTHEST } from "./values";

type Test = (value: unknown, now: number) => boolean;

const isNode = (value: unknown): boolean => value === null || value instanceof Entity;
const isTime: Test = (value) => value === null || typeof value === "number";
const isPoint = (value: unknown): boolean =>
  isFiniteVec3(value) && Math.hypot(value.x, value.y, value.z) < 1000 * FURTHEST;
const isPlan: Test = (plan) => isRecord(plan) && isNode(plan.subject) && isPoint(plan.place);

/**
 * What Mobmind's own behaviours keep in the fields of these names. A present value does not show what else a
 * field may hold, such as null. They go by name, as importing the classes here would close a loop of modules.
 */
const TESTS = new Map<string, Test>([
  ...named(isNode, "target", "quarry", "threat", "player", "obstacle"),
  ...named(isTime, "dueAt", "doneAt", "pickedAt", "searchFrom", "rushedAt"),
  ...named(isPoint, "spot", "next", "start", "point", "stand"),
  ["place", (value) => typeof value === "number" || isPoint(value)],
  ["plan", isPlan],
  ["firedAt", (value, now) => Number(value) <= now],
  ["recoil", (value) => Math.abs(Number(value)) < FURTHEST],
  ["forced", (value) => value === null || value instanceof Lifecycle],
]);

/** They make their children themselves, some of them of classes that have no name. */
const CLOSED_BRAINS = ["ZombieAi", "CreatureBrain"];

function named(test: Test, ...names: string[]): [string, Test][] {
  return names.map((name) => [name, test]);
}

/** False if it is one of Mobmind's own, and could not run on a saved state. A user's is not judged. */
export function canRunOn({ behavior, parent }: Lifecycle, state: Record<string, unknown>): boolean {
  const brain = parent && typeName(parent.behavior.definition.type);
  const isOurs =
    typeName(behavior.definition.type) !== undefined || CLOSED_BRAINS.includes(brain ?? "");
  return (
    !isOurs ||
    Object.keys(state).every((key) => TESTS.get(key)?.(state[key], behavior.mob.now) !== false)
  );
}
