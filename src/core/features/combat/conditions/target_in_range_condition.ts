import { distance } from "../../../base/math/vec3";
import { shortNumber } from "../../../declaration/label";
import { bool, choice, float, metres } from "../../../declaration/params";
import { Condition } from "../../../kernel/behavior/consideration";
import { daylightOf } from "../../senses/light";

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

  static describe({
    comparison,
    distance,
    useWeaponRange,
  }: TargetInRangeCondition["params"]): string {
    return `Target ${comparison} ${useWeaponRange ? "weapon range" : `${shortNumber(distance)} m`}`;
  }

  override test(): boolean {
    const { mob, params } = this;
    const { target } = mob;
    if (target === null) return this.lacks("it has no target");
    const base =
      (params.useWeaponRange ? mob.inventory.held?.stats.range : undefined) ?? params.distance;
    const daylight = daylightOf(mob.sim);
    const within = params.comparison === "within";
    const tolerance = this.isEngaged() ? params.attackTolerance : 0;
    const limit =
      base * (1 + (params.daytimeMultiplier - 1) * daylight) +
      (within !== params.invert ? tolerance : -tolerance);
    const gap = distance(mob.position, target.position);
    this.note(gap > limit ? "{0} m > {1} m" : "{0} m ≤ {1} m", gap, limit);
    return gap <= limit === within;
  }
}
