import type { Lifecycle } from "../../kernel/behavior/lifecycle";

/** A request to rush in a straight line. */
export class Dash {
  readonly active = true;
  owner: Lifecycle | null = null;
  bearing = 0;
  speedModifier = 1;
}

export function newDash(): Dash {
  return new Dash();
}
