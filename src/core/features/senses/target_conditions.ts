import { shortNumber } from "../../declaration/label";
import { seconds, text } from "../../declaration/params";
import { Condition } from "../../kernel/behavior/consideration";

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
