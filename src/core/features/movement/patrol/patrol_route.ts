import { Entity } from "../../../base/entity";
import { isFiniteVec3, type ReadonlyVec3 } from "../../../base/math/vec3";
import type { Agent } from "../../../kernel/agent";
import { activation } from "../../../kernel/behavior/lifecycle";
import { RouteFault, RouteStop } from "../../../kernel/route_stop";
import { BAD_WAIT, describeFault } from "./route_checks";

const NO_POINT = "is not a Vector3, a node or a node's path. Remove it.";

const unused = new RouteStop();

interface RouteParams {
  readonly points: readonly ReadonlyVec3[];
  readonly pointsVariable: string;
  readonly route: string;
}

/** A patrol's stops, wherever they come from. Nothing is copied, so that markers may move, come and go. */
export class PatrolRoute {
  /** What was wrong when it was last read. Empty if nothing was. */
  problem = "";
  private reported = "";
  /** A route that was there and has gone was freed or streamed out, which is no mistake. */
  private lastFound: Entity | string = "";

  constructor(
    private readonly mob: Agent,
    private readonly params: RouteParams,
  ) {}

  count(): number {
    return this.read(-1, unused);
  }

  /** Puts a stop in `out`, and returns how many there are. */
  read(index: number, out: RouteStop): number {
    const { points, route } = this.params;
    const source = this.fromVariable ?? (route === "" ? points : route);
    this.problem = "";
    if (!Array.isArray(source)) return this.readPart(source, index, out);
    let count = 0;
    for (let i = 0; i < source.length; i++) count += this.readPart(source[i], index - count, out);
    return count;
  }

  private get fromVariable(): unknown {
    const value = this.mob.blackboard.get(this.params.pointsVariable);
    return value === "" ? undefined : value;
  }

  private readPart(part: unknown, index: number, out: RouteStop): number {
    if (isFiniteVec3(part)) {
      if (index === 0) out.placeAt(part);
      return 1;
    }
    if (typeof part !== "string" && !(part instanceof Entity))
      return part === null ? 0 : this.complain("an item", NO_POINT);
    const count = this.mob.sim.world.readRoute(this.mob, part, index, out);
    const name = typeof part === "string" ? part : part.name;
    if (count === RouteFault.Missing && (part instanceof Entity || part === this.lastFound)) {
      this.problem = "is gone";
      return 0;
    }
    if (count < 0) return this.complain(name, describeFault(count as RouteFault));
    this.lastFound = part;
    if (index >= 0 && index < count && out.wait < 0) {
      this.complain(name, BAD_WAIT);
      out.wait = NaN;
    }
    return count;
  }

  private complain(name: string, problem: string): 0 {
    this.problem = problem;
    if (problem === this.reported) return 0;
    this.reported = problem;
    const variable = this.fromVariable ?? null;
    const subject =
      variable === null
        ? `route, ${name} from the Mob,`
        : `in the variable "${this.params.pointsVariable}", ${name}`;
    this.mob.report(`${subject} ${problem}`, ...(activation?.path() ?? []));
    return 0;
  }
}
