import { ZERO } from "../../base/math/scalar";
import type { Simulation } from "../../kernel/simulation";
import type { Clip } from "./clip_library";
import { angleOfSector } from "./heading";
import type { AnimatorParams } from "./mob_animator";
import type { Rig } from "./rig";
import { STILL_VIEWS, type View } from "./views";

/** Rates and speeds go to the rig in steps of this size, so that a steady walk makes no calls. */
const GRAIN = 0.05;
/** A change smaller than this is not worth a call. It is over half a grain, so that a value cannot flicker. */
const UNNOTICED = 0.035;
/** A clip that is held stops this far short of its end, where one that loops would start again. */
const HOLD_MARGIN = 0.001;
/** A looping clip that has to stop at its end is caught this many seconds before it. */
const HOLD_AHEAD = 0.1;

/** Keeps a rig showing what it should, with a call only for what has changed. */
export class Playback {
  /** Whether the rig is keeping up. Otherwise it is left in whatever pose it had. */
  isLive = false;
  /** Whether the engine advances it on every frame. */
  isSmooth = true;

  private clip: Clip | null = null;
  private serial = 0;
  private from = ZERO;
  private rate = 1;
  private blend = ZERO;
  private repeats = false;
  private isHeld = false;

  private right = 0;
  private ahead = 0;
  /** Of a 2D mob's heading. */
  private sector = -1;
  /** The name of what the rig is playing. */
  private shown = "";

  // What the next flush has to send.
  private hasNewClip = false;
  private hasNewRate = false;
  private hasNewMode = false;
  private hasNewVelocity = false;
  private hasNewView = false;
  private owed = 0;
  private isQueued = false;
  // eslint-disable-next-line no-restricted-syntax -- close() cuts it, and a closure for each flush would allocate
  private flushSoon: (() => void) | null = () => this.flush();

  constructor(
    readonly rig: Rig,
    private readonly sim: Simulation,
    private readonly params: AnimatorParams,
  ) {}

  /** `serial` tells one playing of a clip from the next. `position` counts only if the clip is new. */
  show(clip: Clip | null, serial: number, position: number, rate: number, repeats: boolean): void {
    const wasLive = this.isLive;
    this.isLive = true;
    if (clip === null) return;
    const isOver = !repeats && clip.length > 0 && position >= clip.length;
    const end = clip.length - (this.rig.keepsOwnTime === true ? 0 : HOLD_AHEAD);
    const holds = clip.loops && !repeats && clip.length > 0 && position >= end;
    if (clip !== this.clip || serial !== this.serial || !wasLive || holds !== this.isHeld) {
      this.blend = wasLive && !holds && !isOver ? this.params.blendTime : 0;
      this.from = holds || isOver ? clip.length - HOLD_MARGIN : position % (clip.length || 1);
      this.note(clip, serial, holds ? 0 : rate, repeats);
      this.isHeld = holds;
      this.hasNewClip = true;
      this.owed = 0;
      this.queue();
    } else if (!holds && Math.abs(rate - this.rate) > UNNOTICED) {
      this.rate = serial === 0 ? Math.round(rate / GRAIN) * GRAIN : rate;
      this.hasNewRate = true;
      this.queue();
    }
  }

  /** The game has started this clip itself. */
  adopt(clip: Clip, serial: number, rate: number): void {
    this.note(clip, serial, rate, clip.loops);
    this.isLive = true;
    this.isHeld = this.hasNewClip = this.hasNewRate = false;
    this.shown = clip.name;
    this.hasNewView = this.sector >= 0;
    if (this.hasNewView) this.queue();
  }

  face(sector: number): void {
    if (sector === this.sector) return;
    const { view, clip } = this;
    this.sector = sector;
    // A blend space, which has no length, picks its own view.
    if (this.view === view && clip?.length !== 0) return;
    this.hasNewView = true;
    this.queue();
  }

  showVelocity(right: number, ahead: number): void {
    if (Math.abs(right - this.right) <= UNNOTICED && Math.abs(ahead - this.ahead) <= UNNOTICED)
      return;
    this.right = Math.round(right / GRAIN) * GRAIN;
    this.ahead = Math.round(ahead / GRAIN) * GRAIN;
    this.hasNewVelocity = true;
    this.queue();
  }

  /** Call before `show`. Unless it is smooth, the rig goes on by `seconds` in one move. */
  pace(isSmooth: boolean, seconds: number): void {
    if (isSmooth !== this.isSmooth) this.hasNewMode = true;
    this.isSmooth = isSmooth;
    if (!isSmooth) this.owed += seconds;
    if (this.hasNewMode || this.owed > 0) this.queue();
  }

  freeze(): void {
    this.pace(false, 0);
    this.isLive = false;
  }

  /** After a load, whatever it shows has to be started again. */
  forget(): void {
    this.isLive = false;
  }

  close(): void {
    this.flushSoon = null;
    this.rig.close();
  }

  /** Null in 3D. */
  private get view(): View | null {
    return this.sector < 0 ? null : (this.clip?.views ?? STILL_VIEWS)[this.sector];
  }

  private note(clip: Clip, serial: number, rate: number, repeats: boolean): void {
    this.clip = clip;
    this.serial = serial;
    this.rate = rate;
    this.repeats = repeats;
  }

  private queue(): void {
    if (this.isQueued || this.flushSoon === null) return;
    this.isQueued = true;
    this.sim.callGame(this.flushSoon);
  }

  private flush(): void {
    const {
      rig,
      clip,
      view,
      owed,
      hasNewClip,
      hasNewRate,
      hasNewMode,
      hasNewVelocity,
      hasNewView,
    } = this;
    this.isQueued = this.hasNewClip = this.hasNewRate = false;
    this.hasNewMode = this.hasNewVelocity = this.hasNewView = false;
    this.owed = 0;
    if (this.flushSoon === null) return;
    if (hasNewMode) rig.setSmooth(this.isSmooth);
    if (hasNewVelocity) rig.setVelocity(this.right, this.ahead);
    if (view !== null && (hasNewView || hasNewClip)) {
      const isDrawnLeft = view.isEitherSide && this.params.facesLeft;
      rig.face(angleOfSector(this.sector), view.isMirrored !== isDrawnLeft);
    }
    if (clip !== null) {
      const name = view?.name ?? clip.name;
      const pace = view?.pace ?? 1;
      const rate = this.rate * pace;
      const hasTurned = name !== this.shown;
      this.shown = name;
      if (hasNewClip)
        rig.play(name, this.from * pace, rate, this.isSmooth ? this.blend : 0, this.repeats);
      else if (hasTurned) rig.turn(name, rate, this.repeats);
      else if (hasNewRate) rig.setRate(rate);
    }
    if (owed > 0) rig.advance(owed);
  }
}
