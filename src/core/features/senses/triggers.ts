import type { Entity } from "../../base/entity";
import { distance } from "../../base/math/vec3";
import { shortNumber } from "../../declaration/label";
import { metres } from "../../declaration/params";
import { MoodTrigger } from "../mind/mood_trigger";
import { Fire } from "./fire";

const TORCH_POINTS = 49;

const nearby: Entity[] = [];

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
      if (isClose && mob.relations.couldBeEnemy(other) && mob.sight.canSee(other)) points += 5;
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
