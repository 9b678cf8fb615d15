import type { Agent } from "../runtime/agent";
import type { Simulation } from "../runtime/simulation";
import { DetailRanker, Tier } from "./detail";
import { advanceClock, isAlarmed, move, think } from "./mob_step";

/** By tier, how many times a second a mob moves and thinks. Full detail does both whenever it can. */
const MOVES_PER_SECOND = [Infinity, 10, 3];
const MOVES_PER_THOUGHT = [1, 3, 3];
/** In a crowd, mobs with full detail steer this often, and coast in between. */
const STEERS_PER_SECOND = 15;

/** Decides which mobs are read, think and move in each step. */
export class Scheduler {
  ranker = new DetailRanker();
  /** How many mobs with less than full detail thought in the latest step. */
  thoughts = 0;
  /** Whether there are more mobs and horde agents than can have full detail. */
  isCrowded = false;
  /** Those that move in this step. */
  private readonly due: Agent[] = [];
  /** Waiting to think, the longest first. */
  private readonly queue: Agent[] = [];
  private readonly strides = [1, 1, 1];
  private steps = 0;

  constructor(private readonly sim: Simulation) {}

  /** So that a new scene runs the same, whatever came before it. */
  restart(): void {
    this.steps = this.queue.length = 0;
    this.ranker = new DetailRanker();
  }

  /** Finds the mobs that are due, and takes in where they are. */
  gather(seconds: number, hordeAgents: number): void {
    const { agents, grid, world } = this.sim;
    const { due, strides } = this;
    const steps = ++this.steps;
    this.ranker.step(agents, world.group("players"), this.sim.budget);
    for (let tier = 1; tier < strides.length; tier++)
      strides[tier] = Math.max(1, Math.round(1 / (seconds * MOVES_PER_SECOND[tier])));
    const isCrowded = (this.isCrowded = agents.length + hordeAgents > this.sim.budget.fullCount);
    const steerStride = isCrowded ? Math.max(1, Math.round(1 / (seconds * STEERS_PER_SECOND))) : 1;
    let count = 0;
    for (let i = 0, total = agents.length; i < total; i++) {
      const mob = agents[i];
      const { detail } = mob;
      if (!mob.paused) detail.owed += seconds;
      const phase = steps + mob.serial;
      const stride = strides[detail.tier];
      if (phase % stride !== 0 && !detail.woken) continue;
      due[count++] = mob;
      detail.coasts =
        phase % steerStride !== 0 && detail.tier === Tier.Full && mob.body.isSureFooted;
      world.readBody(mob);
      grid.update(mob);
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
      if (mob.detail.tier === Tier.Full || isAlarmed(mob)) think(mob);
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
      think(mob);
    }
    queue.copyWithin(0, served).length -= served;
    this.thoughts = served;
  }

  move(): void {
    for (let i = 0; i < this.due.length; i++) {
      const mob = this.due[i];
      const { detail } = mob;
      if (detail.owed > 0) move(mob, detail.owed);
      detail.owed = 0;
      detail.woken = detail.tier !== Tier.Full && (isAlarmed(mob) || mob.body.needsPhysics);
      this.sim.grid.update(mob);
    }
  }
}
