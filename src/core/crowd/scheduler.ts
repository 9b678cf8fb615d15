import type { Agent } from "../runtime/agent";
import type { Simulation } from "../runtime/simulation";
import { DetailRanker, Tier } from "./detail";
import { advanceClock, isAlarmed, move, think } from "./mob_step";
import { Rota } from "./rota";

/** By tier, how many times a second a mob moves and thinks. Full detail does both whenever it can. */
const MOVES_PER_SECOND = [Infinity, 10, 3];
const MOVES_PER_THOUGHT = [1, 3, 3];
/** In a crowd, mobs with full detail steer this often, and coast in between. */
const STEERS_PER_SECOND = 15;

/** Decides which mobs are read, think and move in each step. */
export class Scheduler {
  ranker = new DetailRanker();
  readonly rota: Rota;
  /** How many mobs with less than full detail thought in the latest step. */
  thoughts = 0;
  /** Whether there are more mobs and horde agents than can have full detail. */
  isCrowded = false;
  /** Those that move in this step. */
  private readonly due: Agent[] = [];
  /** Waiting to think, the longest first. */
  private readonly queue: Agent[] = [];
  private readonly strides = [1, 1, 1];

  constructor(private readonly sim: Simulation) {
    this.rota = new Rota(sim.agents);
  }

  /** Call once a mob has joined the simulation's list. */
  admit(mob: Agent): void {
    this.ranker.admit(mob, this.sim.budget);
    mob.detail.creditedTo = this.rota.steps;
    this.rota.lookAtAll();
  }

  dismiss(mob: Agent): void {
    this.ranker.dismiss(mob);
    this.rota.credit(mob);
    mob.detail.creditedTo = Infinity;
    this.rota.lookAtAll();
  }

  /** So that a new scene runs the same, whatever came before it. */
  restart(): void {
    this.rota.steps = this.queue.length = 0;
    this.ranker = new DetailRanker();
  }

  /** Finds the mobs that are due, and takes in where they are. */
  gather(seconds: number, hordeAgents: number): void {
    const { agents, grid, world } = this.sim;
    const { due, rota, strides } = this;
    rota.advance(seconds);
    const { nextLook, steps } = rota;
    this.ranker.step(agents, world.group("players"), this.sim.budget);
    for (let tier = 1; tier < strides.length; tier++)
      strides[tier] = Math.max(1, Math.round(1 / (seconds * MOVES_PER_SECOND[tier])));
    const isCrowded = (this.isCrowded = agents.length + hordeAgents > this.sim.budget.fullCount);
    const steerStride = isCrowded ? Math.max(1, Math.round(1 / (seconds * STEERS_PER_SECOND))) : 1;
    let count = 0;
    for (let i = 0, total = agents.length; i < total; i++) {
      if (nextLook[i] > steps) continue;
      const mob = agents[i];
      const { detail } = mob;
      rota.credit(mob);
      const phase = steps + mob.serial;
      const stride = strides[detail.tier];
      nextLook[(detail.place = i)] = detail.woken ? 0 : steps + stride - (phase % stride);
      if (phase % stride !== 0 && !detail.woken) continue;

      detail.coasts =
        phase % steerStride !== 0 && detail.tier === Tier.Full && mob.body.isSureFooted;
      world.readBody(mob);
      grid.update(mob);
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

  move(seconds: number): void {
    for (let i = 0; i < this.due.length; i++) {
      const mob = this.due[i];
      const { detail } = mob;
      if (detail.owed > 0) move(mob, seconds);
      detail.owed = 0;
      detail.woken = detail.tier !== Tier.Full && (isAlarmed(mob) || mob.body.needsPhysics);
      if (detail.woken) this.rota.lookAt(mob);
      this.sim.grid.update(mob);
    }
  }
}
