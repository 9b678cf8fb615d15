import type { Entity } from "../../base/entity";
import { distance } from "../../base/math/vec3";
import { FIGHTING_ANGER } from "../../features/mind/attitude";
import type { Agent } from "../../kernel/agent";
import type { Behavior } from "../../kernel/behavior/behavior";
import type { Intent, Plan } from "./plan";

/** Records why a creature's plan is not `wanted`: its mood where that is the cause, or else the plan. */
export function declineUnplanned(move: Behavior, wanted: Intent, plan: Plan): false {
  const { mob } = move;
  const { temperament } = mob.mood;
  const suitsTemperament =
    wanted === "accompany"
      ? temperament === "tame" || temperament === "pacified"
      : temperament === "wild" || (temperament === "tame" && wanted === "attack");
  if (!suitsTemperament) return move.decline("it is {0}", temperament);
  const subject = plan.subject ?? nearestPerson(mob);
  if (temperament === "wild" && blamesMood(move, wanted, subject)) return false;
  return plan.subject === null
    ? move.decline("it has noticed nobody to {0}", wanted)
    : move.decline("its plan is to {0} {1}", plan.intent, plan.subject.name);
}

function blamesMood(move: Behavior, wanted: Intent, subject: Entity | null): boolean {
  const { mood, relations, sim } = move.mob;
  const { anger, morale } = mood;
  if (wanted === "flee") return morale >= 0 && !move.decline("morale {0} ≥ 0", morale);
  if (subject === null) return false;
  // A faction or a trait may have settled it, whatever the mood.
  if (relations.attitudeTo(subject) === (wanted === "attack" ? "hostile" : "follow")) return false;
  const relation = relations.relationTo(subject);
  const isPerson = sim.persons.groupOf(subject) !== null;
  const goesByMood = relation === "by_mood" || (relation === null && isPerson);
  if (!goesByMood && !(isPerson && relation === "hostile")) return false;

  if (morale < 0) move.decline("morale {0} < 0", morale);
  else if (!goesByMood) return false;
  else if (wanted === "attack" && anger < FIGHTING_ANGER)
    move.decline("anger {0} < {1}", anger, FIGHTING_ANGER);
  else if (wanted === "stalk" && anger <= 0) move.decline("anger {0} ≤ 0", anger);
  else if (wanted === "stalk" && anger >= FIGHTING_ANGER)
    move.decline("anger {0} ≥ {1}", anger, FIGHTING_ANGER);
  else return false;
  return true;
}

function nearestPerson({ position, sim }: Agent): Entity | null {
  const { all } = sim.persons;
  let nearest: Entity | null = null;
  let shortest = Infinity;
  for (let i = 0; i < all.length; i++) {
    const gap = distance(position, all[i].position);
    if (gap >= shortest) continue;
    nearest = all[i];
    shortest = gap;
  }
  return nearest;
}
