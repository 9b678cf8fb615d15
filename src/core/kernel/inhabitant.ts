import { Entity } from "../base/entity";
import { unmetRange } from "../declaration/validate";
import type { Simulation } from "./simulation";
import { wordedFor2D } from "../base/plane";

/** An entity that is one of Mobmind's own nodes: a mob or a prop. */
export class Inhabitant extends Entity {
  /** @internal The fields that come from its node or from being in a simulation, and so are not saved. */
  static readonly fromScene = [
    ...[
      "sim",
      "home",
      "isListed",
      "isDisposed",
      "name",
      "place",
      "params",
      "present",
      "paused",
      "remote",
    ],
    ...[
      "radius",
      "height",
      "extent",
      "rounding",
      "originHeight",
      "footprintCentre",
      "reportedHealth",
      "takesRoom",
      "blocksRays",
    ],
    ...["cell", "gridSlot", "heldBy"],
  ];

  sim: Simulation;
  /** @internal Whether it has left for good. */
  isDisposed = false;
  /** Whether its `process_mode` has stopped it. */
  paused = false;
  /** Whether another multiplayer peer has authority over it, so that here it does nothing by itself. */
  remote = false;

  /** @internal */
  constructor(sim: Simulation) {
    super();
    this.sim = sim;
  }

  /** @internal Whether an entity is in another world, and so beyond its senses and its reach. */
  isApartFrom({ home }: Entity): boolean {
    return home !== this.sim && home !== null;
  }

  /** @internal Cuts the links that lead back to it. */
  dispose(): void {
    this.isDisposed = true;
    this.heldBy = null;
  }

  /** Logs a problem once. `path` leads from it to where it lies. */
  report(problem: string, ...path: string[]): void {
    this.sim.report(this.locate(problem, path));
  }

  /** @internal */
  hasReported(problem: string, ...path: string[]): boolean {
    return this.sim.hasReported(this.locate(problem, path));
  }

  private locate(problem: string, path: readonly string[]): string {
    const worded = this.sim.world.isFlat ? wordedFor2D(problem) : problem;
    return `${[this.place, ...path].join(" > ")}: ${worded}`;
  }

  /** @internal Whether an argument is a number of at least `min`. It reports one that is not. */
  accepts(method: string, argument: string, value: number, min = 0): boolean {
    const requirement = unmetRange(value, min);
    if (requirement !== null) {
      this.report(`${method}() was ignored: ${argument} is ${value}; it must be ${requirement}.`);
    }
    return requirement === null;
  }

  /** @internal */
  acceptsName(method: string, argument: string, value: string, names: readonly string[]): boolean {
    if (names.includes(value)) return true;
    this.report(
      `${method}() was ignored: ${argument} is "${value}"; it must be one of ${names.join(", ")}.`,
    );
    return false;
  }
}
