import { shortNumber } from "../../../declaration/label";
import { float } from "../../../declaration/params";
import { Condition } from "../../../kernel/behavior/consideration";

export class DetourDistanceCondition extends Condition.with({
  ratio: float(2, { min: 1, help: "How many times the straight line the path must be." }),
}) {
  static override help = "Whether the path to the target is much longer than the straight line.";

  static describe({ ratio }: DetourDistanceCondition["params"]): string {
    return `Detour over ${shortNumber(ratio)}×`;
  }

  override test(): boolean | null {
    const { route, target } = this.mob;
    if (target === null) return this.lacks("it has no target");
    if (!route.update()) return null;
    this.note("the path is {0} times the straight line", route.detour);
    return route.detour > this.params.ratio;
  }
}

export class ObstacleInTheWayCondition extends Condition {
  static override help = "Whether a Destructible is what keeps the mob from its target.";

  override test(): boolean | null {
    const { route, target } = this.mob;
    if (target === null) return this.lacks("it has no target");
    if (!route.update()) return null;
    if (route.complete) return this.lacks("there is a way to the target");
    if (route.breach === null) return this.lacks("nothing in the way can be broken");
    this.note("{0} is in the way", route.breach.obstacle.name);
    return true;
  }
}
