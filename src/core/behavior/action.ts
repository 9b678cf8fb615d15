import { Behavior } from "./behavior";
import { Gate, gateSpecs } from "./gate";

/** A behaviour that is a resource, with considerations that say when it applies. */
export class Action extends Behavior.with(gateSpecs) {
  static override readonly abstract = true;
  static override help = "Something that a mob does when its considerations pass. Pick a subtype.";

  // A selector node is an action with no such parameters.
  private readonly gate =
    "considerations" in (this.params as object) && this.params.considerations.length > 0
      ? new Gate(this.life, this.params.considerations, this.params.mode === "and")
      : null;

  /** @internal */
  override get isGated(): boolean {
    return this.gate !== null;
  }

  /** @internal */
  override passesGate(): boolean {
    return this.gate?.isOpen() ?? true;
  }

  /** @internal */
  override commitGate(): void {
    this.gate?.commit();
  }
}
