import { float } from "../../declaration/params";
import { Part } from "../../kernel/part";

/** Something that moves a creature's mood. The list that it is in says which way. */
export class MoodTrigger extends Part.with({
  multiplier: float(1, { min: 0, help: "Multiplies its points." }),
}) {
  static readonly abstract = true;
  static override help = "Something that angers, frightens or placates. Pick one of its subtypes.";

  /** The points for this turn. Called once a second. */
  eachTurn(): number {
    return 0;
  }

  /**
   * The points for an event: "hurt" with the damage, "sound" with the heard volume, "friend_attacked"
   * with the attacker's distance from the friend, "friend_died", or one of the game's own.
   */
  onEvent(_event: string, _size: number): number {
    return 0;
  }
}
