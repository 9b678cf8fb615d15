import type { Entity } from "../../../base/entity";
import { distance } from "../../../base/math/vec3";
import { isEntityOrNull, type StateChecks } from "../../../base/schema/state_checks";
import { range, text } from "../../../declaration/params";
import { priority } from "../../../kernel/behavior/goal";
import { GlanceGoal } from "../../movement/behaviors/glance_goal";

export class LookAtPlayerGoal extends GlanceGoal.with({
  priority: priority(6),
  lookDistance: range(6, "How near a player must be."),
  group: text("players", { help: "The group whose members it looks at." }),
}) {
  static override help = "Now and then looks at a player that it can see.";
  /** @internal */
  static override readonly stateChecks: StateChecks = { player: isEntityOrNull };

  override state = { dueAt: null as number | null, until: 0, player: null as Entity | null };

  override canUse(): boolean {
    if (!super.canUse()) return false;
    const { group, lookDistance } = this.params;
    this.state.player = this.mob.sight.nearestIn(group, lookDistance);
    return (
      this.state.player !== null ||
      this.decline("it sees none of {0} within {1} m", group, lookDistance)
    );
  }

  override canContinueToUse(): boolean {
    const { mob } = this;
    const { player } = this.state;
    const inView =
      player?.alive === true &&
      distance(mob.position, player.position) <= this.params.lookDistance &&
      mob.sight.canSee(player);
    return inView ? super.canContinueToUse() : this.decline("the player is out of view");
  }

  override start(): void {
    super.start();
    if (this.state.player !== null) this.mob.lookControl.watch(this.state.player);
  }
}
