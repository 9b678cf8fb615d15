import * as save from "../../base/schema";
import { BadValue, isRecord } from "../../base/schema/json";
import type { Shape } from "../../base/schema/shape";
import { FURTHEST } from "../../base/schema/values";
import { respond } from "../../deciders/utility/response_curve";
import type { Definition } from "../../declaration/definition";
import { resolveParams } from "../../declaration/validate";
import { Weapon, type WeaponStats } from "./weapon";

const CURVE_STEPS = 16;

/** A weapon by value, so that a save needs no file to bring it back. */
export interface CarriedWeapon {
  readonly name: string;
  readonly stats: WeaponStats;
  /** Its range curve, at even steps from point-blank to its full range. */
  readonly suits: readonly number[];
  loaded: number;
  reserve: number;
}

export function hasRounds({ stats, loaded, reserve }: CarriedWeapon): boolean {
  return stats.type === "melee" || loaded + reserve > 0;
}

export function carry({
  name,
  params: { rangeCurve, ...stats },
}: Definition<typeof Weapon>): CarriedWeapon {
  const suits =
    rangeCurve === null
      ? [0.5]
      : Array.from({ length: CURVE_STEPS + 1 }, (_, step) =>
          respond(rangeCurve.params, step / CURVE_STEPS),
        );
  return { name, stats, suits, loaded: stats.magazineSize, reserve: stats.reserveAmmo };
}

/** By the names of a Weapon's parameters. One that is missing or no good has its default. */
const weaponStats: Shape<WeaponStats> = {
  write: (stats) => ({ ...stats }),
  check(json) {
    if (!isRecord(json)) throw new BadValue("must be an object");
  },
  read(json) {
    const specs = Object.fromEntries(
      Object.entries(Weapon.specs).filter(([key]) => key !== "rangeCurve"),
    );
    const given = Object.entries(json as object).map(([key, value]: [string, unknown]) => [
      key,
      typeof value === "number" && key !== "damage" ? Math.min(value, FURTHEST) : value,
    ]);
    return resolveParams(specs, Object.fromEntries(given) as WeaponStats, () => {}) as WeaponStats;
  },
};

export const savedWeapon = save.fields<CarriedWeapon>(
  {
    name: save.text,
    stats: weaponStats,
    suits: save.listOf(save.share),
    loaded: save.count,
    reserve: save.count,
  },
  {
    required: ["name", "stats", "suits", "loaded", "reserve"],
    check({ suits }) {
      if ((suits as unknown[]).length === 0) throw new BadValue("has no suits");
    },
  },
);
