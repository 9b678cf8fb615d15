import { set } from "../../base/math/vec3";
import { DEFAULT_PIXELS_PER_METRE } from "../../base/plane";
import type { Source } from "../../declaration/source";
import { Agent } from "../../kernel/agent";
import { bindingProblem, type BoundValue } from "../../kernel/bound_params";
import { noLights } from "../../kernel/lights";
import { noNodes } from "../../kernel/node_access";
import { RouteFault } from "../../kernel/route_stop";
import { Simulation } from "../../kernel/simulation";
import type { World } from "../../kernel/world";
import { assembleMob } from "./assemble_mob";
import type { Audit } from "./audit";

/** A world with nothing in it, where nothing moves. */
export function emptyWorld(report: World["report"]): World {
  return {
    isFlat: false,
    pixelsPerMetre: DEFAULT_PIXELS_PER_METRE,
    map: null,
    water: [],
    lights: noLights,
    navigationOf: () => null,
    mobAbove: () => null,
    castRay: () => false,
    gravityAt: (_point, out) => set(out, 0, 0, 0),
    gravityOn: (_mob, out) => set(out, 0, 0, 0),
    readBody() {},
    readViews: () => [],
    readMovingSolids: () => [],
    testMove: () => false,
    glanceAt() {},
    testCourses() {},
    glideBodies() {},
    borrowMob: () => null,
    solidsFor: () => null,
    returnMob() {},
    moveBody() {},
    placeBody() {},
    group: () => [],
    keyOf: () => null,
    entityAt: () => null,
    readRoute: () => RouteFault.Missing,
    readProperty: () => undefined,
    nodes: noNodes,
    deliverHit() {},
    remove() {},
    emitSignal() {},
    report,
  };
}

/** Finds what is wrong with a Mob node by building it in an empty world. Returns what it built. */
export function checkMob(
  node: Source,
  audit: Audit,
  registerGoals?: (agent: Agent) => void,
): Agent {
  const world = emptyWorld((text, severity = "error") => {
    const message = text.startsWith(`${node.name}: `) ? text.slice(node.name.length + 2) : text;
    audit.add(severity, message);
  });
  const agent = new Agent(new Simulation(world, 0));
  agent.place = node.name;
  agent.report = audit.report;
  const bound: BoundValue[] = (agent.blackboard.boundValues = []);
  assembleMob(agent, node, () => registerGoals?.(agent), audit);
  for (const { binding, definition, key } of bound) {
    const held = agent.blackboard.read(key);
    const message = bindingProblem(binding, held);
    // The game may yet set one that is not declared.
    const severity = held === undefined ? "warning" : "error";
    if (message !== null) audit.add(severity, `${definition.name}'s ${message}`);
  }
  return agent;
}
