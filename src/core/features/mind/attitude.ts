export const TEMPERAMENTS = ["wild", "tame", "docile", "pacified"] as const;
export type Temperament = (typeof TEMPERAMENTS)[number];

/** The first seven are toward players and NPCs. Toward creatures: hostile, friendly or neutral. */
export const ATTITUDES = [
  "hostile",
  "follow",
  "flee",
  "ignore",
  "friendly",
  "passive",
  "enslaved",
  "neutral",
] as const;
export type Attitude = (typeof ATTITUDES)[number];

/** The anger at which a creature attacks. */
export const FIGHTING_ANGER = 10;

export function attitudeToPerson(
  temperament: Temperament,
  anger: number,
  morale: number,
): Attitude {
  if (temperament === "pacified") return "enslaved";
  if (temperament === "docile") return "passive";
  if (temperament === "tame") return "friendly";
  if (morale < 0) return morale + anger > 0 ? "follow" : "flee";
  if (anger <= 0) return "ignore";
  return anger < FIGHTING_ANGER ? "follow" : "hostile";
}
