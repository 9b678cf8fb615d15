import { labelOf, midSentence } from "../../declaration/label";
import { Behavior } from "./behavior";
import { Gate, gateSpecs } from "./gate";

/** A behaviour that is a resource, with considerations that say when it applies. */
export class Action extends Behavior.with(gateSpecs) {
  static override readonly abstract = true;
  static override help = "Something that a mob does when its considerations pass. Pick a subtype.";

  /** @internal Whether it cannot start with no target, and whether a stun leaves it able to. */
  static readonly needsTarget: boolean = false;
  /** @internal */
  static readonly runsWhenStunned: boolean = false;

  /** @internal */
  static qualify(label: string, { considerations = [], mode }: Partial<Action["params"]>): string {
    const conditions = considerations.map((guard) => midSentence(labelOf(guard)));
    return conditions.length === 0 ? label : `${label} if ${conditions.join(` ${mode} `)}`;
  }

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
