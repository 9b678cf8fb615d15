import { DEGREES } from "../../base/math/angles";
import { flatLength, set } from "../../base/math/vec3";
import * as save from "../../base/schema";
import { sameValue, type Definition } from "../../declaration/definition";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";
import { Component, type Fact } from "../../kernel/component";
import { Inventory } from "../combat/inventory";
import { Swing, type AttackKind, type SwingTiming } from "../combat/swing";
import type { ClipChoice } from "./clip_choice";
import type { Clip, ClipLibrary } from "./clip_library";
import { Figure } from "./figure";
import { Gesture } from "./gesture";
import type { MobAnimator } from "./mob_animator";
import type { Playing } from "./rig";
import { followRoot } from "./root_motion";

/** A roar or a lit fuse builds up to the end of its clip. */
const BUILD_UP = 0.95;
/** For a state that blends several clips, and so has no length. In seconds. */
const USUAL_LENGTH = 0.5;
/** A looping clip that nobody waits for gives way once the mob goes this fast, in m/s. */
const WALKING_OFF = 0.5;
/** A model that autoplays one of these is only standing or moving, which the animator does better. */
const GAITS = ["idle", "walk", "run", "swim", "fly"] as const;
/** An upright Mob2D's node does not show its yaw, so its cue starts with that, in steps of this size. */
const CUED_TURN = 5 * DEGREES;
const CUED_YAW = /^@(-?\d{1,3}) /;
/** The same for any rounding of the clock. */
const ROUNDING = 1e-6;

/** Decides which clip a mob with a MobAnimator plays, and keeps its attacks in step with that. */
export class Animator extends Component {
  static override section = "Body";
  /** @internal */
  static readonly saved = {
    animator: save.group<Animator>(
      { gesture: Gesture.saved, puppetTime: save.duration, isCarried: save.flag },
      {
        unsaved: ["definition", "figure", "isOpen", "cue"],
        afterLoad: (animator) => animator.showAfresh(),
      },
    ),
  };

  readonly gesture = new Gesture();
  /** How long it has been suspended or another peer's, which stops the mob's own clock. */
  private puppetTime = 0;
  /** Whether root motion is moving the body. */
  private isCarried = false;
  private definition: Definition<typeof MobAnimator> | null = null;
  private figure: Figure | null = null;
  private isOpen = false;
  private cue = "";

  /** Null if it has nothing to drive. */
  get library(): ClipLibrary | null {
    return this.open()?.library ?? null;
  }

  /** The seconds until its gesture is over, or comes round if it loops. */
  get timeLeft(): number {
    const { gesture, now } = this;
    const clip = this.library?.named(gesture.clip) ?? null;
    if (clip === null || gesture.kind === "none") return 0;
    const length = lengthOf(clip);
    const round = (length - (gesture.positionAt(now) % length)) / (gesture.rate || 1);
    return Math.max(0, gesture.endsAt === Infinity ? round : gesture.endsAt - now);
  }

  private get now(): number {
    return this.mob.clock.elapsed + this.puppetTime;
  }

  /** Takes the values of the MobAnimator node, or null if that has gone. */
  setUp(definition: Definition<typeof MobAnimator> | null): void {
    // An edit to the Mob may have brought the model that was missing.
    if (this.figure === null || !sameValue(definition, this.definition)) this.close();
    this.definition = definition;
    this.mob.sim.animators.watch(this.mob);
  }

  /** Lets go of the model. It is looked for again when it is next needed. */
  close(): void {
    this.figure?.playback.close();
    this.figure = null;
    this.isOpen = false;
    this.mob.detail.course.end();
  }

  /** @internal */
  override step(seconds: number): void {
    const { mob, gesture } = this;
    if (!this.isOpen) this.open();
    if (this.figure === null) return;
    if (gesture.kind !== "none") this.carryOn();
    if (gesture.kind === "none" && mob.isActive && mob.health.stunned)
      this.beginStun(mob.health.state.stunnedUntil - mob.now);
    // It died before it had a model, or in a save that has no gesture.
    if (mob.dead && gesture.kind !== "death") this.beginDeath(true);
    if (this.isCarried || (gesture.kind !== "none" && this.definition?.params.rootMotion === true))
      this.moveWithRoot();
    this.figure.update(gesture, this.now, seconds);
  }

  /** @internal */
  override canSkipSteps(): boolean {
    const isIdle = this.isOpen && this.gesture.kind === "none" && !this.isCarried;
    return isIdle && this.figure?.isSettled !== false;
  }

  /** For a mob that is suspended or another peer's, which takes no steps of its own. */
  stepAsPuppet(seconds: number): void {
    this.puppetTime += seconds;
    this.step(seconds);
  }

  /** @internal */
  override release(owner: Lifecycle): void {
    const { gesture } = this;
    if (gesture.owner !== owner) return;
    gesture.owner = null;
    if (this.tickTime + ROUNDING < gesture.peaksAt) gesture.end();
  }

  /** @internal */
  override dispose(): void {
    this.close();
    this.definition = this.gesture.owner = null;
  }

  /** @internal */
  override facts(): Fact[] {
    return this.figure === null ? [] : [["clip", this.figure.describe(this.gesture)]];
  }

  /** `swing` is null for a throw that keeps its own time. */
  beginAttack(kind: AttackKind, { windUp, recovery }: SwingTiming, swing: Swing | null): void {
    const { mob, gesture } = this;
    const choice = this.open();
    if (choice === null || this.definition === null || (swing === null && this.isWindingUp)) return;
    const owner = mob.requester();
    const weapon = swing && mob.find(Inventory)?.held?.name;
    const names = [...(owner?.path().reverse() ?? []), weapon ?? ""];
    const clip = choice.attackClip(kind, names, [...namesWithinState(owner), weapon ?? ""]);
    if (clip === null) return;
    const { hitPoint, keepsWindUp } = this.definition.params;
    const blow =
      clip.hitAt ?? clip.length * (kind === "roar" || kind === "explode" ? BUILD_UP : hitPoint);
    if (swing !== null && clip.hitAt !== null) swing.hitIn((windUp = keepsWindUp ? windUp : blow));
    // Nobody knows when the call will come, so the clip goes at its own pace.
    else if (swing?.awaitsCall === true) [windUp, recovery] = [blow, clip.length];
    gesture.beginAttack(clip, this.tickTime, blow, windUp, recovery).owner = owner;
    this.show();
  }

  /** An attack has come to nothing. */
  dropAttack(): void {
    if (this.gesture.kind !== "attack") return;
    this.gesture.end();
    this.show();
  }

  beginReload(seconds: number): void {
    const clip = this.open()?.clipFor("reload") ?? null;
    if (clip === null || seconds <= 0 || this.isWindingUp) return;
    const rate = Math.min(clip.length / seconds, 1000) || 1;
    this.gesture.begin("reload", clip.name, this.tickTime, seconds, rate).owner =
      this.mob.requester();
    this.show();
  }

  flinch(): void {
    this.carryOn();
    const { kind } = this.gesture;
    const interrupts = kind === "attack" && this.definition?.params.flinchInterrupts === true;
    if (this.mob.health.current <= 0 || !(kind === "none" || kind === "hit" || interrupts)) return;
    const clip = this.open()?.clipFor("hit") ?? null;
    if (clip === null) return;
    this.interruptAttack(lengthOf(clip));
    this.gesture.begin("hit", clip.name, this.now, lengthOf(clip));
    this.show();
  }

  beginStun(seconds: number): void {
    const { gesture } = this;
    if (this.mob.dead) return;
    if (gesture.kind === "stun") {
      gesture.peaksAt = gesture.endsAt = Math.max(gesture.endsAt, this.now + seconds);
      return;
    }
    const clip = this.open()?.clipFor("stun") ?? null;
    if (clip !== null) gesture.begin("stun", clip.name, this.now, seconds).repeats = true;
    else if (gesture.kind !== "hit") gesture.end();
    this.show();
  }

  beginDeath(isLongAgo = false): void {
    const clip = this.open()?.clipFor("death") ?? null;
    const since = isLongAgo ? (clip?.length ?? 0) + 1 : 0;
    this.gesture.begin("death", clip?.name ?? "", this.now - since, Infinity);
    this.show();
  }

  /** Plays a behaviour's clip for some seconds. With Infinity it loops until the mob moves off. */
  play(clip: Clip, rate: number, seconds: number, owner: Lifecycle | null): void {
    const once = lengthOf(clip) / rate;
    this.interruptAttack(Math.min(seconds, once));
    this.gesture.begin("custom", clip.name, this.tickTime, seconds, rate).owner = owner;
    this.gesture.repeats = seconds > once + ROUNDING;
    this.show();
  }

  /** Plays a clip once for a script. False if it cannot. */
  playByName(name: string, rate: number): boolean {
    const { mob, library } = this;
    const clip = library?.named(name) ?? null;
    if (library !== null && clip === null)
      mob.report(
        `play() was ignored: there is no clip "${name}". ${library.suggest(name)}`,
        "MobAnimator",
      );
    else if (!(rate > 0 && rate <= 100))
      mob.report(
        `play() was ignored: speed is ${rate}; it must be over 0, and 100 at most.`,
        "MobAnimator",
      );
    else if (clip !== null && !mob.dead) {
      this.play(clip, rate, lengthOf(clip) / rate, null);
      return true;
    }
    return false;
  }

  /** The game has played a clip on the model by itself, or with "" has stopped the one that was playing. */
  yieldToGame(name: string, rate: number, position = 0): void {
    const { mob, gesture } = this;
    const clip = this.figure?.choice.library.named(name) ?? null;
    mob.detail.course.end();
    if (clip === null) {
      this.interruptAttack(0);
      if (!mob.dead) gesture.end();
      return;
    }
    const once = Math.max(0, lengthOf(clip) - position) / (rate || 1);
    this.interruptAttack(once);
    gesture.begin(
      mob.dead ? "death" : "custom",
      name,
      this.now,
      clip.loops || mob.dead ? Infinity : once,
      rate,
    );
    gesture.repeats = clip.loops;
    gesture.from = position;
    this.figure?.playback.adopt(clip, gesture.serial, rate);
  }

  /** What another peer needs besides the mob's position. */
  toCue(): string {
    const { mob, gesture } = this;
    const isUpright = mob.sim.world.isFlat && !mob.params.rotates;
    return (isUpright ? `@${Math.round(mob.yaw / CUED_TURN)} ` : "") + gesture.toCue();
  }

  /** Plays what the authority gave as its cue. */
  followCue(text: string): void {
    const { mob, gesture } = this;
    const turns = CUED_YAW.exec(text)?.[1];
    const cue = text.replace(CUED_YAW, "");
    if (turns !== undefined && mob.remote) {
      mob.yaw = Number(turns) * CUED_TURN;
      if (this.figure !== null) this.figure.isTurnedByCue = true;
    }
    if (cue === this.cue) return;
    this.cue = cue;
    if (cue === "") gesture.end();
    else if (!gesture.beginCue(cue, this.now))
      mob.report(
        "cue was ignored: set it only to what another MobAnimator's cue gives.",
        "MobAnimator",
      );
  }

  /** Behaviours keep time by the latest tick, and their clips have to agree with them. */
  private get tickTime(): number {
    return this.mob.now + this.puppetTime;
  }

  /** An attack's clip keeps the model until its blow. */
  private get isWindingUp(): boolean {
    const { mob, gesture } = this;
    if (gesture.kind !== "attack") return false;
    return this.tickTime + ROUNDING < gesture.peaksAt || mob.find(Swing)?.awaitsCall === true;
  }

  private open(keepsFoundClip = true): ClipChoice | null {
    const { mob, definition } = this;
    if (!this.isOpen && definition !== null && mob.present) {
      this.isOpen = true;
      const rig = mob.sim.world.animation?.openRig(mob, definition.name) ?? null;
      // A scene's mobs all lack the same clips.
      const warn = (problem: string): void =>
        mob.sim.report(
          `${mob.place} > ${definition.name}: ${problem}`,
          "warning",
          `${mob.scene} ${problem}`,
        );
      this.figure = rig && new Figure(mob, definition.params, rig, warn);
      if (keepsFoundClip && rig?.found) this.keep(rig.found);
    }
    return this.figure?.choice ?? null;
  }

  /** Gives way to a clip that the game began before the mob's first step. */
  private keep({ clip: name, position, rate }: Playing): void {
    const { mob, figure } = this;
    const clip = figure?.choice.library.named(name) ?? null;
    if (clip === null || mob.dead || this.gesture.kind !== "none") return;
    // A peer that joins late would get no cue to end a loop.
    if (clip.loops && mob.remote) return;
    const gaits = GAITS.map((role) => figure?.choice.own(role));
    if (gaits.some((gait) => gait === clip || gait?.views?.some((view) => view.name === name)))
      return;
    this.yieldToGame(name, rate, position);
  }

  /** A mob that steers seldom would otherwise be late to show a new gesture. */
  private show(): void {
    this.mob.detail.course.end();
    this.figure?.update(this.gesture, this.now, 0);
    if (this.definition?.params.rootMotion === true) this.mob.sim.schedule.unsettle(this.mob);
  }

  private showAfresh(): void {
    this.figure?.playback.forget();
    // Once all of the mob is loaded, and even if it is paused.
    this.mob.sim.callGame(() => {
      // The save says what plays, whatever the model autoplays.
      this.open(false);
      this.step(0);
    });
  }

  private carryOn(): void {
    const { mob, gesture, now } = this;
    const isIdling = gesture.kind === "custom" && gesture.endsAt === Infinity;
    const isWalkingOff =
      isIdling && now > gesture.startsAt + USUAL_LENGTH && flatLength(mob.velocity) > WALKING_OFF;
    if (gesture.kind !== "none" && (isWalkingOff || now + ROUNDING >= gesture.endsAt))
      gesture.end();
  }

  /** Its clip is being replaced. The next attack waits for `seconds`, or it would replace that in turn. */
  private interruptAttack(seconds: number): void {
    if (this.gesture.kind === "attack") this.mob.swing.cancel(seconds);
  }

  private moveWithRoot(): void {
    const { mob, gesture, now } = this;
    const clip =
      gesture.kind === "none" || !mob.isActive ? null : (this.library?.named(gesture.clip) ?? null);
    const position =
      gesture.positionAt(now) % (gesture.repeats && clip ? lengthOf(clip) : Infinity);
    const isCarried = clip !== null && followRoot(mob, clip, position, gesture.rateAt(now));
    if (this.isCarried && !isCarried) set(mob.body.state.shove, 0, 0, 0);
    this.isCarried = isCarried;
    // It has to be on time for the part of the clip that moves, whatever its tier.
    if (clip !== null && position < clip.length && clip.travel.length > 0)
      mob.sim.schedule.interrupt(mob);
  }
}

/** The names of a behaviour and of those that run it, innermost first, as far as its own state. */
function namesWithinState(life: Lifecycle | null): string[] {
  if (life === null) return [];
  return [life.name, ...(life.behavior.isState ? [] : namesWithinState(life.parent))];
}

export function lengthOf(clip: Clip): number {
  return clip.length || USUAL_LENGTH;
}
