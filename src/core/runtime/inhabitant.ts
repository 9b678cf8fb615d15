import { unmetRange } from "../declaration/validate";
import { Entity } from "./entity";
import type { Simulation } from "./simulation";

/** An entity that is one of Mobmind's own nodes: a mob or a prop. */
export class Inhabitant extends Entity {
  /** Whether its `process_mode` has stopped it. */
  paused = false;
  /** Whether another multiplayer peer has authority over it, so that here it does nothing by itself. */
  remote = false;

  constructor(readonly sim: Simulation) {
    super();
  }

  /** Logs a problem once. `path` leads from it to where it lies. */
  report(problem: string, ...path: string[]): void {
    this.sim.report(`${[this.place, ...path].join(" > ")}: ${problem}`);
  }

  /** Whether an argument is a number of at least `min`. It reports one that is not. */
  accepts(method: string, argument: string, value: number, min = 0): boolean {
    const requirement = unmetRange(value, min);
    if (requirement !== null) {
      this.report(`${method}() was ignored: ${argument} is ${value}; it must be ${requirement}.`);
    }
    return requirement === null;
  }

  acceptsName(method: string, argument: string, value: string, names: readonly string[]): boolean {
    if (names.includes(value)) return true;
    this.report(
      `${method}() was ignored: ${argument} is "${value}"; it must be one of ${names.join(", ")}.`,
    );
    return false;
  }
}
