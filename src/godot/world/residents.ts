import type { World3D } from "godot";
import type { Inhabitant } from "../../core/runtime/inhabitant";

interface Applicant {
  readonly world: World3D;
  readonly admit: () => void;
}

/** Keeps the running mobs and hordes to one World3D. Those in another wait until it is empty. */
export class Residents {
  world: World3D | null = null;
  private readonly admitted = new Set<Inhabitant>();
  private readonly waiting = new Map<Inhabitant, Applicant>();

  constructor(private readonly worldChanged: (world: World3D | null) => void) {}

  /** Calls `admit` at once, or on a later step if it has not left by then. */
  enter(inhabitant: Inhabitant, world: World3D, admit: () => void): void {
    if (this.world !== null && world !== this.world)
      return void this.waiting.set(inhabitant, { world, admit });
    if (this.world === null) this.worldChanged((this.world = world));
    this.waiting.delete(inhabitant);
    this.admitted.add(inhabitant);
    inhabitant.sim.atomically(admit);
  }

  leave(inhabitant: Inhabitant): void {
    this.waiting.delete(inhabitant);
    if (this.admitted.delete(inhabitant) && this.admitted.size === 0)
      this.worldChanged((this.world = null));
  }

  /** Only now is one reported, as a scene change may add the new level before it frees the old. */
  admitWaiting(): void {
    if (this.waiting.size === 0) return;
    for (const [inhabitant, { world, admit }] of this.waiting) {
      if (this.world === null || world === this.world) this.enter(inhabitant, world, admit);
      else
        inhabitant.report(
          "it is in another World3D than the other mobs, so it waits until they are gone. " +
            "Keep all mobs and hordes in one at a time.",
        );
    }
  }
}
