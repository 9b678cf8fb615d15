import type { Entity } from "../../../base/entity";
import { TargetedAction } from "../../../deciders/targeted_action";
import { text } from "../../../declaration/params";
import { Action } from "../../../kernel/behavior/action";
import { Channel } from "../../../kernel/behavior/channel";
import { Status } from "../../../kernel/behavior/status";
import { bestWeapon } from "../tactics";

export class DetermineWeaponAction extends TargetedAction {
  static override help = "Picks the weapon that suits the target, for an EquipAction to draw.";
  override readonly announces = false;

  protected override pursue(target: Entity): Status {
    const weapon = bestWeapon(this.mob, target);
    if (weapon === null) return this.fail("it has no weapon that it can use");
    this.mob.inventory.state.wanted = weapon.name;
    return Status.Success;
  }
}

export class EquipAction extends Action.with({
  weapon: text("", {
    help: "A weapon's resource_name. If empty, what DetermineWeaponAction picked.",
  }),
}) {
  static override help = "Draws another weapon, which takes that weapon's draw_time.";
  override flags: number = Channel.Hands;

  override canUse(): boolean {
    const { inventory } = this.mob;
    const { wanted } = this;
    if (inventory.held?.name === wanted) return this.decline("it already holds {0}", wanted);
    const { weapons } = inventory.state;
    for (let i = 0; i < weapons.length; i++) if (weapons[i].name === wanted) return true;
    return this.decline("it has nothing to draw");
  }

  override canContinueToUse(): boolean {
    return true;
  }

  override start(): void {
    this.mob.inventory.draw(this.wanted);
  }

  override tick(): Status {
    return this.mob.inventory.isDrawing ? Status.Running : Status.Success;
  }

  private get wanted(): string {
    return this.params.weapon || this.mob.inventory.state.wanted;
  }
}
