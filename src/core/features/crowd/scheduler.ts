import type { Entity } from "../../base/entity";
import { describeError } from "../../base/errors";
import * as save from "../../base/schema";
import { Agent } from "../../kernel/agent";
import type { Simulation } from "../../kernel/simulation";
import type { System } from "../../kernel/system";
import { Tier } from "../../services/detail/detail";
import { DetailRanker } from "./detail_ranker";
import { advanceClock, isAlarmed, move } from "./mob_step";

/** By tier, how many times a second a mob moves and thinks. Full detail does both whenever it can. */
const MOVES_PER_SECOND = [Infinity, 10, 3];
const MOVES_PER_THOUGHT = [1, 3, 3];
/** In a crowd, mobs with full detail steer this often, and coast in between. */
const STEERS_PER_SECOND = 15;

/** Decides which mobs are read, think and move in each step. */
export class Scheduler implements System {
  /** @internal */
  static readonly saved = save.fields<Scheduler>(
    {
      ranker: DetailRanker.saved,
      // A save is made with every step credited, so the rest of the schedule follows from this.
      steps: save.computed(
        save.whole(0, 2 ** 40),
        ({ sim }: Scheduler) => sim.schedule.steps,
        ({ sim }, steps) => (sim.schedule.steps = steps),
      ),
      queue: save.bystanders,
    },
    {
      unsaved: ["thoughts", "isCrowded", "extraAgents", "due", "strides"],
      afterLoad({ queue }, { sim }) {
        const waiting = new Set(queue.splice(0).filter((mob) => mob instanceof Agent));
        for (const mob of waiting) queue.push(mob);
        for (const mob of sim.agents) {
          mob.detail.thinkDue = waiting.has(mob);
          mob.detail.creditedTo = sim.schedule.steps;
        }
        sim.schedule.lookAtAll();
      },
    },
  );

  ranker = new DetailRanker();
  /** How many mobs with less than full detail thought in the latest step. */
  thoughts = 0;
  /** Whether there are more mobs and horde agents than can have full detail. */
  isCrowded = false;
  /** How many agents there are besides the mobs, such as those of hordes. */
  extraAgents = 0;
  /** Those that move in this step. */
  private readonly due: Agent[] = [];
  /** Waiting to think, the longest first. */
  private readonly queue: Agent[] = [];
  private readonly strides = [1, 1, 1];

  constructor(private readonly sim: Simulation) {}

  admit(mob: Entity): void {
    if (!(mob instanceof Agent)) return;
    this.ranker.admit(mob, this.sim.budget);
    mob.detail.creditedTo = this.sim.schedule.steps;
    this.sim.schedule.lookAtAll();
  }

  dismiss(mob: Entity): void {
    if (!(mob instanceof Agent)) return;
    this.ranker.dismiss(mob);
    this.sim.schedule.credit(mob);
    mob.detail.creditedTo = Infinity;
    this.sim.schedule.lookAtAll();
  }

  /** So that a new scene runs the same, whatever came before it. */
  restart(): void {
    this.sim.schedule.steps = this.queue.length = 0;
    this.ranker = new DetailRanker();
  }

  /** Finds the mobs that are due, and takes in where they are. */
  gather(seconds: number): void {
    const { agents, schedule, world } = this.sim;
    const { due, strides } = this;
    schedule.advance(seconds);
    const { nextLook, steps } = schedule;
    this.ranker.step(agents, world.group("players"), this.sim.budget);
    for (let tier = 1; tier < strides.length; tier++)
      strides[tier] = Math.max(1, Math.round(1 / (seconds * MOVES_PER_SECOND[tier])));
    const isCrowded = (this.isCrowded =
      agents.length + this.extraAgents > this.sim.budget.fullCount);
    const steerStride = isCrowded ? Math.max(1, Math.round(1 / (seconds * STEERS_PER_SECOND))) : 1;
    let count = 0;
    for (let i = 0, total = agents.length; i < total; i++) {
      if (nextLook[i] > steps) continue;
      const mob = agents[i];
      const { detail } = mob;
      schedule.credit(mob);
      const phase = steps + mob.serial;
      const stride = strides[detail.tier];
      nextLook[(detail.place = i)] = detail.woken ? 0 : steps + stride - (phase % stride);
      if (phase % stride !== 0 && !detail.woken) continue;

      if (!this.readBody(mob, phase % steerStride !== 0)) continue;
      // It keeps the time that it was owed from before the pause.
      if (mob.paused) continue;
      due[count++] = mob;
      if (
        detail.tier === Tier.Full ||
        detail.thinkDue ||
        phase % (stride * MOVES_PER_THOUGHT[detail.tier]) !== 0
      )
        continue;
      detail.thinkDue = true;
      this.queue.push(mob);
    }
    due.length = count;
  }

  think(): void {
    const { budget, rays } = this.sim;
    const { due, queue } = this;
    const raysBefore = rays.count;
    for (let i = 0; i < this.due.length; i++) {
      const mob = due[i];
      advanceClock(mob, mob.detail.owed);
      if (mob.detail.tier === Tier.Full || isAlarmed(mob)) mob.think();
    }
    // One always gets its turn, so nobody waits for ever however busy the rest are.
    let served = 0;
    while (
      served < queue.length &&
      served < budget.thinksPerStep &&
      (served === 0 || rays.count - raysBefore < budget.raysPerStep)
    ) {
      const mob = queue[served++];
      mob.detail.thinkDue = false;
      mob.think();
    }
    queue.copyWithin(0, served).length -= served;
    this.thoughts = served;
  }

  move(seconds: number): void {
    for (let i = 0; i < this.due.length; i++) {
      const mob = this.due[i];
      const { detail } = mob;
      try {
        if (detail.owed > 0) move(mob, seconds);
      } catch (error) {
        reportFault(mob, error);
      }
      detail.owed = 0;
      detail.woken = detail.tier !== Tier.Full && (isAlarmed(mob) || mob.body.needsPhysics);
      if (detail.woken) this.sim.schedule.lookAt(mob);
      this.sim.grid.update(mob);
    }
  }

  /** False if that threw. */
  private readBody(mob: Agent, mayCoast: boolean): boolean {
    const { detail } = mob;
    try {
      detail.coasts = mayCoast && detail.tier === Tier.Full && mob.body.isSureFooted;
      this.sim.world.readBody(mob);
    } catch (error) {
      reportFault(mob, error);
      return false;
    }
    this.sim.grid.update(mob);
    return true;
  }
}

/** Any member of a user's move control may throw, and must stop no other mob. */
function reportFault(mob: Agent, error: unknown): void {
  mob.report(`its step threw ${describeError(error)}`, "move_control");
}
