import type { Entity } from "../../base/entity";
import { distance } from "../../base/math/vec3";
import type { UtilityDecision } from "../../deciders/utility/utility_decision";
import type { Agent } from "../../kernel/agent";

const nearby: Entity[] = [];

/** The foes or allies that a utility decision is scored for. */
export function listCandidates(
  mob: Agent,
  { targets, targetGroup, targetRange }: UtilityDecision["params"],
  out: Entity[],
): void {
  if (targets === "foes") {
    const foes = mob.sight.foesNear(targetGroup, targetRange);
    for (let i = 0; i < foes.length; i++) out.push(foes[i]);
    return;
  }
  const count = mob.sim.grid.near(mob.position, targetRange, nearby);
  for (let i = 0; i < count; i++) {
    const isNear = nearby[i] !== mob && distance(mob.position, nearby[i].position) <= targetRange;
    if (isNear && mob.relations.isAlly(nearby[i])) out.push(nearby[i]);
  }
}
