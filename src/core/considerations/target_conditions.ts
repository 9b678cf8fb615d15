import { Condition } from "../behavior/consideration";
import { shortNumber } from "../declaration/label";
import { bool, choice, float, metres, seconds, text } from "../declaration/params";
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

export class TargetAliveCondition extends Condition {
  static override help = "Whether the mob has a target that is alive.";

  override test(): boolean {
    const { target } = this.mob;
    if (target === null) return this.lacks("it has no living target");
    this.note("its target is {0}", target.name);
    return true;
  }
}

export class TargetSeenCondition extends Condition.with({
  within: seconds(0, "How long ago it may last have seen the target. At 0, it must see it now."),
}) {
  static override help = "Whether the mob sees its target, or did a moment ago.";

  static describe({ within }: TargetSeenCondition["params"]): string {
    return within > 0 ? `Saw target within ${shortNumber(within)} s` : "Sees target";
  }

  override test(): boolean {
    const { target, sight } = this.mob;
    if (target === null) return this.lacks("it has no target");
    const unseen = sight.secondsUnseen(target);
    this.note(
      unseen === Infinity ? "it has not seen {1}" : "it saw {1} {0} s ago",
      unseen,
      target.name,
    );
    return unseen <= this.params.within;
  }
}

export class TargetInGroupCondition extends Condition.with({
  group: text("players", { help: "The group's name." }),
}) {
  static override help = "Whether the target is in a group.";

  static describe({ group }: TargetInGroupCondition["params"]): string {
    return `Target in ${group}`;
  }

  override test(): boolean {
    const { target, sim } = this.mob;
    if (target === null) return this.lacks("it has no target");
    const isMember = sim.groups.has(this.params.group, target);
    this.note(isMember ? "{0} is in {1}" : "{0} is not in {1}", target.name, this.params.group);
    return isMember;
  }
}
