import { copy, vec3 } from "../../../base/math/vec3";
import { isPoint, type StateChecks } from "../../../base/schema/state_checks";
import { Action } from "../../../kernel/behavior/action";
import { Channel } from "../../../kernel/behavior/channel";
import { Status } from "../../../kernel/behavior/status";
import { speedModifier } from "../../movement/behaviors/common_params";
import { failMove } from "../../movement/behaviors/travel";

const SNIFF_INTERVAL = 0.5;
const OPTIONS = { stopDistance: 0.4 };

export class TrackScentAction extends Action.with({ speedModifier: speedModifier(1) }) {
  static override help = "Follows the scent of players and NPCs toward where it is stronger.";
  /** @internal */
  static override readonly stateChecks: StateChecks = { next: isPoint };

  override flags: number = Channel.Move;
  override state = { sniffAt: 0, onTrail: false, next: vec3() };

  override canUse(): boolean {
    const { clock, smell } = this.mob;
    if (!smell.works) return this.decline("it cannot smell; set smell on its mind");
    if (clock.reached(this.state.sniffAt)) this.sniff();
    return this.state.onTrail || this.decline("it smells no trail to follow");
  }

  override tick(): Status {
    const { moveControl } = this.mob;
    if (!this.canUse()) return Status.Success;
    moveControl.setWantedPosition(this.state.next, this.params.speedModifier, OPTIONS);
    const { outcome } = moveControl;
    if (outcome === "arrived") this.state.sniffAt = 0;
    return outcome === null || outcome === "arrived" ? Status.Running : failMove(this);
  }

  private sniff(): void {
    const { mob, state } = this;
    const cell = mob.smell.strength > 0 ? mob.smell.findTrail() : null;
    state.sniffAt = mob.now + SNIFF_INTERVAL;
    state.onTrail = cell !== null;
    if (cell !== null) copy(state.next, cell);
  }
}
