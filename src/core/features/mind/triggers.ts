import { shortNumber } from "../../declaration/label";
import { bool, float, text } from "../../declaration/params";
import { MoodTrigger } from "./mood_trigger";

const FRIEND_POINTS = 15;
const MELEE_DISTANCE = 2.5;

export class StalkTrigger extends MoodTrigger {
  static override help = "1 point, one turn in twenty, while its anger is above 0.";

  override eachTurn(): number {
    return Number(this.mob.mood.anger > 0 && this.mob.random.chance(1 / 20));
  }
}

export class HurtTrigger extends MoodTrigger {
  static override help = "1 point when it is hurt, and 1 more for each 3 of damage.";

  override onEvent(event: string, damage: number): number {
    return event === "hurt" ? 1 + Math.floor(damage / 3) : 0;
  }
}

export class FriendAttackedTrigger extends MoodTrigger.with({
  meleeOnly: bool(false, { help: "Counts only an attacker within 2.5 m of the friend." }),
}) {
  static override help = "15 points when it sees one of its species attacked.";

  static describe({ meleeOnly }: FriendAttackedTrigger["params"]): string {
    return `Friend attacked${meleeOnly ? " in melee" : ""}`;
  }

  override onEvent(event: string, attackRange: number): number {
    const counts = !this.params.meleeOnly || attackRange <= MELEE_DISTANCE;
    return event === "friend_attacked" && counts ? FRIEND_POINTS : 0;
  }
}

export class FriendDiedTrigger extends MoodTrigger {
  static override help = "15 points when it sees one of its species die.";

  override onEvent(event: string): number {
    return event === "friend_died" ? FRIEND_POINTS : 0;
  }
}

export class SoundTrigger extends MoodTrigger {
  static override help = "As many points as a sound is loud where it hears it.";

  override onEvent(event: string, heardVolume: number): number {
    return event === "sound" ? heardVolume : 0;
  }
}

export class EventTrigger extends MoodTrigger.with({
  event: text("", { help: "The name that the game passes to trigger_mood()." }),
  points: float(10, { min: 0, help: "The points for an event of size 1." }),
}) {
  static override help = "Points for an event of your game's own, such as being fed.";

  static describe({ event, points }: EventTrigger["params"]): string {
    return `Event "${event}", ${shortNumber(points)} points`;
  }

  override onEvent(event: string, size: number): number {
    return event === this.params.event ? this.params.points * size : 0;
  }
}
