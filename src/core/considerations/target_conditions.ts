import { Condition } from "../behavior/consideration";
import { bool, choice, float, metres } from "../declaration/params";
import { distance } from "../math/vec3";
import { daylightOf } from "../senses/light";

export class TargetInRangeCondition extends Condition.with({
  comparison: choice(["within", "beyond"], { help: "Which side of the distance passes." }),
  distance: metres(1.6, "From the middle of the mob to the middle of its target."),
  daytimeMultiplier: float(1, {
    min: 0,
    help: "Multiplies the distance at noon, and less as night falls.",
  }),
  attackTolerance: metres(
    0.5,
    "The slack that it gives while its action runs, so that the action does not flip.",
  ),
  useWeaponRange: bool(false, { help: "Uses the held weapon's range in place of the distance." }),
}) {
  static override help = "Whether the target is within, or beyond, a distance.";

  override test(): boolean {
    const { mob, params } = this;
    const { target } = mob;
    if (target === null) return this.lacks("it has no target");
    const base =
      (params.useWeaponRange ? mob.inventory.held?.stats.range : undefined) ?? params.distance;
    const daylight = daylightOf(mob.sim);
    const within = params.comparison === "within";
    const tolerance = this.guards?.running ? params.attackTolerance : 0;
    const limit =
      base * (1 + (params.daytimeMultiplier - 1) * daylight) +
      (within !== params.invert ? tolerance : -tolerance);
    const gap = distance(mob.position, target.position);
    this.note(gap > limit ? "{0} m > {1} m" : "{0} m ≤ {1} m", gap, limit);
    return gap <= limit === within;
  }
}

export class DirectLineOfSightCondition extends Condition {
  static override help =
    "Whether nothing stands between the mob and its target, wherever it faces.";

  override test(): boolean {
    const { target, sight } = this.mob;
    if (target === null) return this.lacks("it has no target");
    const clear = sight.hasLineTo(target);
    this.note(clear ? "the line is clear" : "the line is blocked");
    return clear;
  }
}
