import type { Action } from "../behavior/action";
import { channelNames } from "../behavior/channel";
import type { Decider } from "../behavior/decider";
import type { Lifecycle } from "../behavior/lifecycle";
import type { StopReason } from "../behavior/status";
import { findController } from "../deciders/ai_controller";
import { GoalSelector, TargetSelector } from "../deciders/goal_selector";
import { sameValue, type Definition } from "../declaration/definition";
import { instantiate } from "../declaration/part";
import type { Agent } from "./agent";

/** A mob's three schedulers, in the order that they run: targets, goals, brain. */
export class Thinker {
  /** Until a goal has been added, the selectors are not even looked at. */
  hasGoals = false;
  private brainLife: Lifecycle | null = null;
  readonly targetSelector: TargetSelector;
  readonly goalSelector: GoalSelector;
  brain: Decider | null = null;
  roots: readonly Lifecycle[];

  constructor(private readonly mob: Agent) {
    this.targetSelector = new TargetSelector(mob);
    this.goalSelector = new GoalSelector(mob);
    this.targetSelector.life.rename("TargetSelector");
    this.goalSelector.life.rename("GoalSelector");
    this.roots = [this.targetSelector.life, this.goalSelector.life];
  }

  setBrain(definition: Definition<typeof Decider> | null): void {
    if (sameValue(definition, this.brain?.definition ?? null)) return;
    this.brain?.life.stop("replaced");
    if (this.brain !== null) {
      this.mob.abilities.dropAll();
      this.mob.blackboard.withdraw(this.brain.life);
    }
    this.mob.sim.teardown.retire(this.brain);
    this.brain = definition && instantiate(definition, this.mob);
    this.brainLife = this.brain?.life ?? null;
    this.brainLife?.rename(this.brainLife.name, "brain");
    this.roots = [...this.roots.slice(0, 2), ...(this.brain ? [this.brain.life] : [])];
  }

  tick(): void {
    if (this.hasGoals) {
      this.runSelector(this.targetSelector.life);
      this.runSelector(this.goalSelector.life);
    }
    const brain = this.brainLife;
    if (brain !== null && !(this.mob.dead && this.isOverAtDeath(brain))) brain.run();
  }

  /** Parents come before their children. */
  everyBehavior(): Lifecycle[] {
    return this.roots.flatMap(flatten);
  }

  stopAll(reason: StopReason): void {
    const { targeting } = this.mob;
    const { chosen } = targeting.state;
    for (const root of this.roots) {
      if (reason !== "died" || this.isOverAtDeath(root)) root.stop(reason);
    }
    if (reason === "removed" || reason === "suspended") {
      targeting.carryOver(chosen);
      this.mob.abilities.dropAll();
    }
    targeting.update();
  }

  /** Has the mob's AIController run one action, by name or by definition, until it is released. */
  forceAction(action: string | Definition<typeof Action>): boolean {
    const controller = findController(this.roots);
    if (controller?.force(action) === true) return true;
    const names = controller?.life.children.map(({ name }) => name).join(", ");
    const advice =
      controller === null ? "it has no AIController" : `name one of ${names}, or pass an AIAction`;
    this.mob.report(`force_action() was ignored: ${advice}.`);
    return false;
  }

  releaseAction(): void {
    findController(this.roots)?.release();
  }

  /** Pairs of schedulers that would fight over a channel, in words. */
  conflicts(): string[] {
    const label = (root: Lifecycle): string =>
      root === this.brain?.life ? `the brain (${root.name})` : root.name;
    return this.roots.flatMap((first, index) =>
      this.roots
        .slice(index + 1)
        .filter((second) => first.channels & second.channels)
        .map(
          (second) =>
            `${label(first)} and ${label(second)} both claim ` +
            `${channelNames(first.channels & second.channels)}, so they will undo each other's ` +
            "requests. Take that job away from one of them.",
        ),
    );
  }

  private runSelector(selector: Lifecycle): void {
    if (selector.children.length > 0 && !this.mob.dead) selector.run();
  }

  private isOverAtDeath(root: Lifecycle): boolean {
    return this.mob.dead && !(root === this.brain?.life && this.brain.outlivesMob);
  }
}

// Not a closure: one that calls itself is a cycle, which QuickJS never frees.
function flatten(life: Lifecycle): Lifecycle[] {
  return [life, ...life.children.flatMap(flatten)];
}
