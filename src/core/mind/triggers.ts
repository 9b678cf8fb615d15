// Each trigger exported from here becomes a resource.
import { shortNumber } from "../declaration/label";
import { bool, float, metres, text } from "../declaration/params";
import { distance } from "../math/vec3";
import { Fire } from "../props/fire";
import type { Entity } from "../runtime/entity";
import { MoodTrigger } from "./mood_trigger";

const FRIEND_POINTS = 15;
const TORCH_POINTS = 49;
const MELEE_DISTANCE = 2.5;

const nearby: Entity[] = [];

export class StalkTrigger extends MoodTrigger {
  static override help = "1 point, one turn in twenty, while its anger is above 0.";

  override eachTurn(): number {
    return Number(this.mob.mood.anger > 0 && this.mob.random.chance(1 / 20));
  }
}

export class HostileNearbyTrigger extends MoodTrigger.with({
  radius: metres(5, "How near they must be."),
}) {
  static override help = "5 points a turn for each possible enemy that it sees close by.";

  static describe({ radius }: HostileNearbyTrigger["params"]): string {
    return `Enemy within ${shortNumber(radius)} m`;
  }

  override eachTurn(): number {
    const { mob, params } = this;
    let points = 0;
    for (let i = mob.sim.grid.near(mob.position, params.radius, nearby) - 1; i >= 0; i--) {
      const other = nearby[i];
      const isClose = distance(mob.position, other.position) <= params.radius;
      if (isClose && mob.regard.couldBeEnemy(other) && mob.sight.canSee(other)) points += 5;
    }
    return points;
  }
}

export class FireTrigger extends MoodTrigger.with({
  radius: metres(3, "How near a fire must be."),
}) {
  static override help =
    "5 points a turn for each strength of each fire close by, and 49 for a torch.";

  static describe({ radius }: FireTrigger["params"]): string {
    return `Fire within ${shortNumber(radius)} m`;
  }

  override eachTurn(): number {
    const { position, sim } = this.mob;
    let points = 0;
    for (const fire of sim.props.all(Fire)) {
      const { lit, isTorch, strength } = fire.params;
      if (!lit || distance(position, fire.position) > this.params.radius) continue;
      points += isTorch ? TORCH_POINTS : 5 * strength;
    }
    return points;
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
