import { Investigate } from "./investigate";

export class SearchAction extends Investigate {
  static override help = "Goes to where it last knew an enemy to be, and looks round.";

  override canUse(): boolean {
    return this.mob.memory.lastEnemy() !== null || this.decline("it remembers no enemy");
  }

  override canContinueToUse(): boolean {
    return true;
  }

  override start(): void {
    const { memory } = this.mob;
    const enemy = memory.lastEnemy();
    const place = enemy && memory.placeOf(enemy);
    this.goTo(place ?? this.mob.position);
  }

  protected override giveUp(): void {
    const { memory } = this.mob;
    const enemy = memory.lastEnemy();
    if (enemy !== null) memory.forget(enemy);
  }
}
