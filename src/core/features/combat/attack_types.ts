import { DEGREES } from "../../base/math/angles";
import { raise, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import { float, metres, type ParamValues } from "../../declaration/params";
import type { Agent } from "../../kernel/agent";
import { blast } from "./blast";
import { shoot } from "./shoot";

export const areaAndGunSpecs = {
  blastRadius: metres(3.5, "How far an explosion or a stomp reaches."),
  knockback: float(6, {
    min: 0,
    unit: "m/s",
    help: "How hard an explosion or a stomp throws other mobs.",
  }),
  gunRange: metres(15, "How far its gun carries."),
  accuracyBias: float(3, { min: 0, max: 90, unit: "°", help: "The most that its aim is off." }),
};

type Params = ParamValues<typeof areaAndGunSpecs> & { readonly damage: number };

type AreaParams = Pick<Params, "blastRadius" | "damage" | "knockback">;

export function explodeSelf(
  mob: Agent,
  { blastRadius: radius, damage, knockback }: AreaParams,
): void {
  blast(mob, mob.centre(vec3()), { radius, damage, knockback });
  mob.health.kill();
}

export function stomp(mob: Agent, { blastRadius: radius, damage, knockback }: AreaParams): void {
  blast(mob, raise(vec3(), mob.position, 0.3), { radius, damage, knockback });
}

/** A gun that is part of the mob, and never runs dry. */
export function fireOwnGun(
  mob: Agent,
  aim: ReadonlyVec3,
  { damage, gunRange, accuracyBias }: Params,
): void {
  shoot(mob, aim, { damage, range: gunRange, error: accuracyBias * DEGREES });
}
