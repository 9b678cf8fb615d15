import { ZERO } from "../../base/math/scalar";
import { vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Agent } from "../../kernel/agent";
import { Component } from "../../kernel/component";
import { Course } from "./course";
import { UNTIL_VISIT, Row, SINCE_STEER, UNTIL_STEER } from "./row";
import { Stride } from "./stride";

/** What `get_detail()` gives. */
export const Tier = { Full: 0, Reduced: 1, Minimal: 2 } as const;
export type Tier = (typeof Tier)[keyof typeof Tier];

const savedDelay = save.number(-1, 1e9);
const savedDeadline = save.or(save.real, Infinity);

/** Where a mob's node belongs, which may be ahead of the mob. */
export function nodePositionOf({ detail: { stride }, position }: Agent): ReadonlyVec3 {
  return stride.lead > 0 ? stride.shown : position;
}

/** How closely one mob is simulated. Its moments are on the mob's own clock. */
export class Detail extends Component {
  /** It means something only among the other mobs, so only a world's save has it. */
  static readonly saved = {};
  static readonly savedInCrowd = save.fields<Detail>(
    {
      tier: save.whole(0, 2),
      isSeen: save.flag,
      untilSteer: savedDelay,
      sinceSteer: savedDelay,
      coasts: save.flag,
      steered: save.velocity,
      physicsUntil: savedDelay,
      isAlert: save.flag,
      alertUntil: savedDelay,
      tickingUntil: savedDelay,
      wakeAt: savedDeadline,
      thinkAt: savedDeadline,
      thinkDue: save.flag,
      noticeAt: savedDeadline,
      stride: Stride.saved,
      course: Course.saved,
    },
    { unsaved: ["row", "isSynced", "isRead"] },
  );

  tier: Tier = Tier.Full;
  readonly row = new Row();
  /** Whether it thinks on every tick, whatever its tier. */
  isAlert = false;
  /** Whether physics moves it on each step until it next steers. Otherwise it stands or strides. */
  coasts = false;
  /** The velocity that it coasts at. What it is seen to make includes that of a slope or a platform. */
  readonly steered = vec3();
  /** When it has to think, as something that it waits for is due. */
  wakeAt = Infinity;
  readonly stride = new Stride(this.row);
  readonly course = new Course(this.row);
  /** When it next thinks with no such cause, and whether it is waiting for its turn to. */
  thinkAt = ZERO;
  thinkDue = false;
  /** When one that rests for long has to be asked whether it is alert. */
  noticeAt = Infinity;
  alertUntil = ZERO;
  tickingUntil = 0;
  /** Until then something else may be moving it, so it takes no strides. */
  physicsUntil = -1;
  /** Whether a camera could see it when it last steered. */
  isSeen = false;
  /** Set by the host: whether other peers, whose cameras are unknown, are sent its place. */
  isSynced = false;
  /** Whether its body has been read in this step. */
  isRead = false;

  /** For how long it keeps its velocity. As it steers, how far ahead it has to look. */
  get untilSteer(): number {
    return this.row.cells[this.row.at + UNTIL_STEER];
  }

  set untilSteer(seconds: number) {
    this.row.cells[this.row.at + UNTIL_STEER] = seconds;
  }

  get sinceSteer(): number {
    return this.row.cells[this.row.at + SINCE_STEER];
  }

  set sinceSteer(seconds: number) {
    this.row.cells[this.row.at + SINCE_STEER] = seconds;
  }

  override configure(): void {
    this.course.end();
  }

  override beforeLoad(): void {
    this.course.clear();
    this.noticeAt = Infinity;
  }

  override dispose(): void {
    this.course.end();
  }

  /** Call when something that the scheduler's next visit was planned by has changed, such as its tier or `wakeAt`. */
  visitNextStep(): void {
    this.row.cells[this.row.at + UNTIL_VISIT] = 0;
  }
}
