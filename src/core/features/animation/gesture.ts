import { ZERO } from "../../base/math/scalar";
import * as save from "../../base/schema";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";
import { savedOwner } from "../../kernel/save_context";
import type { Clip } from "./clip_library";

/** A "custom" one is a behaviour's or the game's. */
const KINDS = ["none", "attack", "reload", "hit", "stun", "death", "custom"] as const;
export type GestureKind = (typeof KINDS)[number];

/** A wind-up that is shorter still starts part of the way into its clip. */
const FASTEST = 3;
/** So that a blow is seen to land, even with no recovery. In seconds. */
const LEAST_FOLLOW_THROUGH = 0.15;

const rate = save.number(0, 1000);

/** A clip that plays in place of the gait. It is a function of time, so it is the same in every tier and after a load. */
export class Gesture {
  static readonly saved = save.fields<Gesture>({
    kind: save.oneOf(KINDS),
    clip: save.text,
    serial: save.count,
    owner: savedOwner,
    repeats: save.flag,
    startsAt: save.moment,
    peaksAt: save.moment,
    endsAt: save.moment,
    from: save.duration,
    rate,
    laterRate: rate,
  });

  kind: GestureKind = "none";
  clip = "";
  /** Tells one playing of a clip from the next. */
  serial = 0;
  /** If it stops before the peak, the gesture ends. */
  owner: Lifecycle | null = null;
  repeats = false;
  startsAt = ZERO;
  /** When an attack's blow falls, and `laterRate` takes over. */
  peaksAt = ZERO;
  endsAt = ZERO;
  from = 0;
  rate = 1;
  laterRate = 1;

  begin(kind: GestureKind, clip: string, now: number, seconds: number, rate = 1): this {
    this.kind = kind;
    this.clip = clip;
    this.serial++;
    this.owner = null;
    this.repeats = false;
    this.startsAt = now;
    this.peaksAt = this.endsAt = now + seconds;
    this.from = 0;
    this.rate = this.laterRate = rate;
    return this;
  }

  /** Plays the moment `blow` of a clip after `windUp` seconds, and the rest within the recovery. */
  beginAttack(clip: Clip, now: number, blow: number, windUp: number, recovery: number): this {
    const rest = clip.length - blow;
    const followThrough = Math.min(rest, Math.max(recovery, LEAST_FOLLOW_THROUGH));
    // A state that blends several clips has no length to go by.
    this.begin("attack", clip.name, now, windUp + (clip.length > 0 ? followThrough : recovery));
    this.peaksAt = now + windUp;
    this.from = Math.max(0, blow - FASTEST * windUp);
    if (windUp > 0 && blow > 0) this.rate = (blow - this.from) / windUp;
    if (followThrough > 0) this.laterRate = Math.min(rest / followThrough, FASTEST);
    return this;
  }

  end(): void {
    this.kind = "none";
    this.clip = "";
    this.owner = null;
    this.repeats = false;
    this.startsAt = this.peaksAt = this.endsAt = this.from = 0;
    this.rate = this.laterRate = 1;
  }

  rateAt(now: number): number {
    return now < this.peaksAt ? this.rate : this.laterRate;
  }

  /** In seconds of the clip, and past its end if it repeats or holds. */
  positionAt(now: number): number {
    const early = Math.max(0, Math.min(now, this.peaksAt) - this.startsAt);
    return this.from + early * this.rate + Math.max(0, now - this.peaksAt) * this.laterRate;
  }

  /** For another peer. It stays the same while the gesture lasts, and is empty when there is none. */
  toCue(): string {
    if (this.kind === "none") return "";
    const { serial, kind, clip, repeats, startsAt, peaksAt, endsAt, from, rate, laterRate } = this;
    const times = [peaksAt - startsAt, endsAt - startsAt, from, rate, laterRate];
    return [serial, kind, Number(repeats), ...times.map((time) => time.toFixed(3)), clip].join(" ");
  }

  /** False, with nothing changed, for text that is no cue. */
  beginCue(cue: string, now: number): boolean {
    const [, name, repeats, ...rest] = cue.split(" ");
    const kind = KINDS.find((other) => other === name);
    const numbers = rest.splice(0, 5).map(Number);
    const [peak, end, from, rate, laterRate] = numbers;
    const isSound = numbers.every((value, i) => value >= 0 && (value <= 1000 || i < 2));
    if (kind === undefined || rest.length === 0 || !isSound) return false;
    this.begin(kind, rest.join(" "), now, end, rate);
    this.peaksAt = now + peak;
    this.repeats = repeats === "1";
    this.from = from;
    this.laterRate = laterRate;
    return true;
  }
}
