import { ZERO } from "../../../base/math/scalar";
import { flatDistance, type ReadonlyVec3 } from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import type { Agent } from "../../../kernel/agent";
import type { MoveOrder, MoveOutcome } from "../move_order";
import { Progress } from "../progress";
import { isOnMovingRegion } from "../walker";
import type { Avoidance } from "./avoidance";
import type { Obstacles } from "./obstacles";
import type { PathFollower } from "./path_follower";
import { Queue } from "./queue";

/** However it is held up, an order to a fixed place ends once it has got no nearer for this many seconds. */
export const LONGEST_HOLD_UP = 30;
/** Being held up by other mobs usually passes, so it gets this many times the patience. */
const CROWD_PATIENCE = 6;
/** How often the way may turn out longer than it was, and that count start again. */
const MOST_DETOURS = 8;

/** Judges a walker that makes no headway: whether to press on, wait, try another path or give up. */
export class HoldUp {
  /** @internal */
  static readonly saved = save.fields<HoldUp>(
    {
      progress: Progress.saved,
      heldUpByOthers: save.duration,
      retried: save.flag,
      leastLeft: save.or(save.size, Infinity),
      sinceLeast: save.duration,
      detours: save.count,
      queue: save.inline("queue", Queue.saved),
    },
    { unsaved: ["params", "follower", "avoidance", "obstacles"] },
  );

  readonly progress = new Progress("flat");
  readonly queue: Queue;
  private heldUpByOthers = ZERO;
  private retried = false;
  /** The shortest that its way to a fixed place has been, and for how long it has been no shorter. */
  private leastLeft = Infinity;
  private sinceLeast = 0;
  private detours = 0;

  constructor(
    private readonly mob: Agent,
    private readonly params: { readonly stuckAfter: number },
    private readonly follower: PathFollower,
    private readonly avoidance: Avoidance,
    private readonly obstacles: Obstacles,
  ) {
    this.queue = new Queue(mob, follower, avoidance.neighbours, this.progress);
  }

  /** For a walker that has taken another way. */
  restart(): void {
    this.leastLeft = Infinity;
    this.progress.restart();
    this.queue.leave();
  }

  /** For a new trip. One that was under way keeps its count of being stalled. */
  depart(wasTravelling: boolean): void {
    this.leastLeft = Infinity;
    this.detours = 0;
    if (wasTravelling) return;
    this.progress.restart();
    this.heldUpByOthers = this.obstacles.blockedFor = 0;
    this.queue.leave();
  }

  /** Takes in its headway toward `aim`. Null if the order is to go on. */
  judge(
    order: MoveOrder,
    aim: ReadonlyVec3,
    topSpeed: number,
    seconds: number,
  ): MoveOutcome | null {
    const { mob, progress } = this;
    progress.record(mob.position, aim, topSpeed, seconds + mob.detail.course.secondsKept);
    // A deck that carries it away from its corner does not hold it up.
    if (progress.stalled > 0.3 && !mob.body.onWall && isOnMovingRegion(mob)) progress.restart();
    return this.isGettingNowhere(order, topSpeed, seconds)
      ? "stuck"
      : this.judgeStall(order, seconds);
  }

  isGettingNowhere({ state }: MoveOrder, topSpeed: number, seconds: number): boolean {
    const { remaining } = this.follower;
    const isDetour = remaining > this.leastLeft + 5 && ++this.detours <= MOST_DETOURS;
    const isFine =
      isDetour ||
      remaining < this.leastLeft - Math.min(0.5, topSpeed) ||
      state.followed !== null ||
      topSpeed === 0;
    if (isFine) this.leastLeft = remaining;
    this.sinceLeast = isFine ? 0 : this.sinceLeast + seconds;
    return this.sinceLeast > Math.max(LONGEST_HOLD_UP, CROWD_PATIENCE * this.params.stuckAfter);
  }

  private judgeStall({ state }: MoveOrder, seconds: number): MoveOutcome | null {
    const { avoidance, follower } = this;
    const { stalled } = this.progress;
    const { path } = follower;
    if (avoidance.touching && follower.remaining < flatDistance(this.mob.position, path.end) + 1) {
      if (
        path.complete &&
        avoidance.neighbours.crowdOut(state.destination, state.stopDistance, stalled)
      ) {
        return "arrived";
      }
      if (!path.complete && !path.shutOut && stalled > 1) return "unreachable";
    }
    if (stalled === 0) {
      this.heldUpByOthers = 0;
      this.retried = false;
    } else if (avoidance.deflected) {
      this.heldUpByOthers += seconds;
    }
    if (stalled > 0.8 && !this.retried) {
      this.retried = true;
      follower.invalidate();
    }
    const excused = this.heldUpByOthers * (1 - 1 / CROWD_PATIENCE);
    const heldUp = Math.max(stalled - excused, avoidance.deflected ? 0 : this.obstacles.blockedFor);
    return heldUp > this.params.stuckAfter ? "stuck" : null;
  }
}
