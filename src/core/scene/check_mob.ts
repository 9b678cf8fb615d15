import type { Source } from "../declaration/source";
import { Agent } from "../runtime/agent";
import { Simulation } from "../runtime/simulation";
import type { World } from "../runtime/world";
import { assembleMob } from "./assemble_mob";

/** A world with nothing in it, where nothing moves. */
export function emptyWorld(report: World["report"]): World {
  return {
    gravity: 0,
    navigation: null,
    navigationIsChanging: false,
    water: [],
    findPath: () => [],
    castRay: () => false,
    moveBody() {},
    placeBody() {},
    group: () => [],
    keyOf: () => null,
    entityAt: () => null,
    readProperty: () => undefined,
    callMethod: () => undefined,
    deliverHit() {},
    remove() {},
    emitSignal() {},
    report,
  };
}

/** What is wrong with a Mob node, found by building it in an empty world. */
export function checkMob(node: Source): string[] {
  const problems: string[] = [];
  const world = emptyWorld((message) => void problems.push(message));
  const agent = new Agent(new Simulation(world, 0));
  agent.place = node.name;
  assembleMob(agent, node);
  return problems;
}
