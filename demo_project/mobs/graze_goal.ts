import {
  Goal,
  GoalFlag,
  int,
  pointAhead,
  seconds,
  Status,
  vec3,
} from "res://addons/mobmind/lib/core.js";

/** A goal of this project's own. It imports only the core, so it also runs under vitest. */
export class GrazeGoal extends Goal.with({
  mouthfuls: int(4, { min: 1, help: "How many mouthfuls make a meal." }),
  chewTime: seconds(1, "How long one mouthful takes."),
  fullFor: seconds(12, "How long it goes between meals."),
}) {
  static override help = "Stands and eats now and then, and heals a little.";

  override flags = GoalFlag.Move | GoalFlag.Look;
  override state = {
    eaten: 0,
    swallowAt: 0,
    hungryAt: this.mob.random.range(0.5, 1) * this.params.fullFor,
  };

  override canUse(): boolean {
    if (this.mob.body.waterDepth > 0) return this.decline("there is no grass in the water");
    return this.mob.clock.reached(this.state.hungryAt) || this.decline("it is not hungry");
  }

  override start(): void {
    this.state.eaten = 0;
    this.state.swallowAt = this.mob.now + this.params.chewTime;
    this.mob.lookControl.setLookAt(pointAhead(vec3(), this.mob.position, this.mob.yaw, 0.8));
  }

  override tick(): Status {
    const { mob, params, state } = this;
    if (!mob.clock.reached(state.swallowAt)) return Status.Running;
    mob.heal(1);
    state.swallowAt += params.chewTime;
    if (++state.eaten < params.mouthfuls) return Status.Running;
    state.hungryAt = mob.now + params.fullFor;
    return Status.Success;
  }
}
