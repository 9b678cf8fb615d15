import * as save from "../../base/schema";
import type { MobParams } from "../../kernel/agent";
import { Component, type Fact } from "../../kernel/component";
import type { ScentCell } from "./scent_cells";

const FAINTEST = { none: Infinity, normal: 10, keen: 1 };
/** How many cells it sniffs ahead, and how many when it has come to a dead end. */
const SHORT_CAST = 3;
const WIDE_CAST = 8;

/** A mob's nose. */
export class Smell extends Component {
  /** @internal */
  static readonly saved = { smell: save.group(save.inState({ onScent: save.flag })) };

  /** @internal */
  static isNeededBy({ mind }: MobParams): boolean {
    return mind !== null && mind.params.smell !== "none";
  }

  override readonly state = { onScent: false };

  /** The weakest scent that it can track. */
  get threshold(): number {
    return FAINTEST[this.mob.params.mind?.params.smell ?? "none"];
  }

  get works(): boolean {
    return this.threshold < Infinity;
  }

  /** The scent where it stands, or 0 if that is too faint for it. */
  get strength(): number {
    const strength = this.works ? this.mob.sim.scent.strengthAt(this.mob.position) : 0;
    return strength >= this.threshold ? strength : 0;
  }

  /** A place close by where the scent is stronger. */
  findTrail(): ScentCell | null {
    const { position, sim } = this.mob;
    return (
      sim.scent.strongerNear(position, SHORT_CAST) ?? sim.scent.strongerNear(position, WIDE_CAST)
    );
  }

  /** @internal */
  override takeTurn(): void {
    const onScent = this.strength > 0;
    if (onScent !== this.state.onScent) this.mob.emit(onScent ? "scent_found" : "scent_lost");
    this.state.onScent = onScent;
  }

  /** @internal */
  override facts(): Fact[] {
    return this.works ? [["smells", this.state.onScent ? "a trail" : "nothing"]] : [];
  }
}
