import type { Entity } from "../../base/entity";
import { describeError } from "../../base/errors";
import { removeFrom } from "../../base/lists";
import * as save from "../../base/schema";
import { Agent } from "../../kernel/agent";
import type { Simulation } from "../../kernel/simulation";
import type { System } from "../../kernel/system";
import type { MovingSolid, View } from "../../kernel/world";
import { Tier } from "../../services/detail/detail";
import { pixelAt, ViewWatch } from "../../services/detail/views";
import { Courses, setCourse, stepComponents } from "./courses";
import { DetailRanker } from "./detail_ranker";
import { coast, restOf, steer } from "./moving";
import { MobTable } from "./mob_table";
import { needsEveryTick, thinkAhead, untilThought } from "./thinking";

/** A paused mob with less than full detail is read once in this many steps. */
const PAUSED_STEPS = 20;
/** How far off a moving solid a mob's middle may be for it to matter, in metres. */
const SOLID_MARGIN = 2;
/** A visit is planned this many seconds early, so that rounding cannot make it a step late. */
const ROUNDING = 1e-7;

const NO_SOLIDS: readonly MovingSolid[] = [];
const nearby: Entity[] = [];

/** Decides which mobs are read, think and move in each step. */
export class Scheduler implements System {
  /** @internal */
  static readonly saved = save.fields<Scheduler>(
    {
      ranker: DetailRanker.saved,
      steps: save.computed(
        save.whole(0, 2 ** 40),
        ({ sim }: Scheduler) => sim.schedule.steps,
        ({ sim }, steps) => (sim.schedule.steps = steps),
      ),
      queue: save.bystanders,
    },
    {
      unsaved: [
        "thoughts",
        "isCrowded",
        "extraAgents",
        "due",
        "moving",
        "table",
        "courses",
        "views",
        "viewWatch",
        "movingSolids",
      ],
      afterLoad({ queue, table }, { sim }) {
        const waiting = new Set(queue.splice(0).filter((mob) => mob instanceof Agent));
        for (const mob of waiting) queue.push(mob);
        for (const mob of sim.agents) mob.detail.thinkDue = waiting.has(mob);
        table.restore(sim.agents);
        sim.world.glideBodies(table);
      },
    },
  );

  ranker = new DetailRanker();
  /** How many mobs took their turn to think in the latest step. */
  thoughts = 0;
  /** Whether there are more mobs and horde agents than can have full detail. */
  isCrowded = false;
  /** How many agents there are besides the mobs, such as those of hordes. */
  extraAgents = 0;
  /** Those that have moved in this step. They are looked for only while physics does not move everyone on every step. */
  movingSolids: readonly MovingSolid[] = NO_SOLIDS;
  /** Those that think, steer or are on physics in this step. */
  private readonly due: Agent[] = [];
  /** Those of them that do more than think. */
  private readonly moving: Agent[] = [];
  private readonly table = new MobTable();
  /** Waiting to think, the longest first. */
  private readonly queue: Agent[] = [];
  private views: readonly View[] = [];
  private readonly viewWatch = new ViewWatch();
  private readonly courses: Courses;

  constructor(private readonly sim: Simulation) {
    this.courses = new Courses(sim, this.table);
  }

  admit(mob: Entity): void {
    if (!(mob instanceof Agent)) return;
    this.table.admit(mob);
    this.ranker.admit(mob, this.sim.budget);
  }

  dismiss(mob: Entity): void {
    if (!(mob instanceof Agent)) return;
    this.ranker.dismiss(mob);
    this.table.dismiss(mob);
    removeFrom(this.queue, mob);
  }

  /** So that a new scene runs the same, whatever came before it. */
  restart(): void {
    this.sim.schedule.steps = this.queue.length = 0;
    this.ranker = new DetailRanker();
  }

  /** Moves clocks and strides on, which is all that most of a crowd costs, and finds the mobs that are due. */
  gather(seconds: number): void {
    const { agents, budget, schedule, world } = this.sim;
    const { due, table } = this;
    schedule.seconds = seconds;
    schedule.steps++;
    this.views = world.readViews();
    if (this.viewWatch.hasJumped(this.views)) this.hurryThoseInView();
    this.ranker.step(agents, world.group("players"), this.views, budget);
    this.isCrowded = agents.length + this.extraAgents > budget.fullCount;
    const isAllOnPhysics =
      !this.isCrowded && this.ranker.counts[Tier.Full] >= agents.length + this.extraAgents;
    this.movingSolids = isAllOnPhysics ? NO_SOLIDS : world.readMovingSolids();
    this.noticeMovingSolids();
    this.courses.keep(seconds, this.views);
    let count = 0;
    table.step(seconds, schedule.steps, (mob) => {
      if (this.visit(mob, seconds)) due[count++] = mob;
    });
    due.length = count;
    this.readThoseMoving(seconds);
  }

  think(): void {
    const { budget, rays } = this.sim;
    const { due, queue } = this;
    const raysBefore = rays.count;
    for (let i = 0; i < due.length; i++) if (due[i].isActive) this.thinkIfUrgent(due[i]);
    // One always gets its turn, so nobody waits for ever however busy the rest are.
    let served = 0;
    while (
      served < queue.length &&
      served < budget.thinksPerStep &&
      (served === 0 || rays.count - raysBefore < budget.raysPerStep)
    ) {
      const mob = queue[served++];
      mob.detail.thinkDue = false;
      if (!mob.isActive) continue;
      mob.clock.skipTicks();
      thinkAhead(mob);
      mob.detail.stride.noteYaw(mob.yaw);
      this.planVisit(mob);
    }
    queue.copyWithin(0, served).length -= served;
    this.thoughts = served;
  }

  move(seconds: number): void {
    for (let i = 0; i < this.due.length; i++) {
      const mob = this.due[i];
      try {
        this.moveOne(mob, seconds);
      } catch (error) {
        reportFault(mob, error);
      }
      mob.detail.stride.noteYaw(mob.yaw);
      this.planVisit(mob);
    }
    this.courses.runSteps();
    if (this.table.count > 0) this.sim.world.glideBodies(this.table);
  }

  /** Takes a mob into this step. True if it is due. */
  private visit(mob: Agent, seconds: number): boolean {
    const { clock, detail } = mob;
    if (mob.paused) {
      const isItsTurn = (this.sim.schedule.steps + mob.serial) % PAUSED_STEPS === 0;
      if (detail.tier === Tier.Full || isItsTurn) this.read(mob);
      detail.visitNextStep();
      return false;
    }
    if (!mob.suspended && !mob.remote) clock.advance(seconds);
    detail.sinceSteer += seconds;
    detail.untilSteer -= seconds;
    detail.isRead = false;
    if (needsReading(mob, seconds) || untilThought(mob) <= 0) return true;
    if (detail.stride.left > 0) this.table.stride(mob, seconds);
    this.planVisit(mob);
    return false;
  }

  /** One whose reading throws is not due after all. */
  private readThoseMoving(seconds: number): void {
    const { due, moving } = this;
    let count = 0;
    for (let i = 0; i < due.length; i++)
      if (needsReading(due[i], seconds)) moving[count++] = due[i];
    moving.length = count;
    this.sim.world.glanceAt(moving);
    for (let i = 0; i < count; i++) if (!this.read(moving[i])) removeFrom(due, moving[i]);
  }

  private thinkIfUrgent(mob: Agent): void {
    const { clock, detail } = mob;
    if (detail.tier === Tier.Full) {
      detail.isAlert = false;
      // Should it lose its detail, it has yet to find what it waits for.
      detail.wakeAt = 0;
      return mob.think();
    }
    if (!detail.isAlert) clock.skipTicks();
    detail.isAlert = needsEveryTick(mob);
    if (detail.noticeAt < Infinity && detail.isAlert) this.sim.schedule.hurry(mob);
    if (detail.noticeAt <= clock.elapsed) detail.noticeAt = Infinity;
    const hasLostTarget = mob.targeting.announced?.alive === false;
    if (detail.isAlert || clock.elapsed >= detail.wakeAt || hasLostTarget) return thinkAhead(mob);
    if (detail.thinkDue || clock.elapsed < detail.thinkAt) return;
    detail.thinkDue = true;
    this.queue.push(mob);
  }

  private moveOne(mob: Agent, step: number): void {
    const { detail } = mob;
    if (detail.untilSteer >= step / 2) {
      if (!mob.isActive) return;
      if (detail.stride.left > 0 && !detail.coasts) return this.table.stride(mob, step);
      if (!detail.coasts) return;
      coast(mob, step);
      return this.sim.grid.update(mob);
    }
    if (!detail.isRead && !this.read(mob)) return;
    const seconds = detail.sinceSteer;
    const pixel = detail.isSynced ? 0 : pixelAt(mob, this.views);
    detail.isSeen = pixel < Infinity;
    const canMove = mob.isActive && mob.body.hasShape;
    const strides = canMove && steer(mob, step, pixel, this.isCrowded);
    if (!canMove) {
      detail.untilSteer = restOf(mob);
      detail.coasts = false;
    }
    detail.sinceSteer = 0;
    detail.course.clear();
    detail.stride.dropHandle();
    if (strides) {
      this.table.stride(mob, step);
      this.table.refile(mob);
      if (detail.stride.left > 0) setCourse(mob);
    } else {
      this.sim.grid.update(mob);
    }
    if (mob.isActive) stepComponents(mob, seconds);
  }

  /** Leaves a mob to the table until it has to think. A sooner visit changes nothing. */
  private planVisit(mob: Agent): void {
    if (!mob.isActive || mob.detail.coasts) mob.detail.visitNextStep();
    else this.table.putOffVisit(mob, untilThought(mob) - ROUNDING);
  }

  /** The node of one that was out of view has gone ahead, and would be seen to wait there. */
  private hurryThoseInView(): void {
    const { agents, schedule } = this.sim;
    for (let i = 0; i < agents.length; i++) {
      const { isSeen, stride } = agents[i].detail;
      if (!isSeen && stride.lead > 0 && pixelAt(agents[i], this.views) < Infinity)
        schedule.interrupt(agents[i]);
    }
  }

  private noticeMovingSolids(): void {
    const { grid, schedule } = this.sim;
    const solids = this.movingSolids;
    for (let i = 0; i < solids.length; i++) {
      const { centre, radius, layers } = solids[i];
      for (let n = grid.near(centre, radius + SOLID_MARGIN, nearby) - 1; n >= 0; n--) {
        const mob = nearby[n];
        if (mob instanceof Agent && mob.body.collisionMask & layers) schedule.unsettle(mob);
      }
    }
  }

  /** Takes in where a mob is. False if that threw. */
  private read(mob: Agent): boolean {
    try {
      this.sim.world.readBody(mob);
    } catch (error) {
      reportFault(mob, error);
      return false;
    }
    this.sim.grid.update(mob);
    return (mob.detail.isRead = true);
  }
}

function needsReading({ detail }: Agent, step: number): boolean {
  return detail.untilSteer < step / 2 || detail.coasts;
}

/** Any member of a user's move control may throw, and must stop no other mob. */
function reportFault(mob: Agent, error: unknown): void {
  mob.report(`its step threw ${describeError(error)}`, "move_control");
}
