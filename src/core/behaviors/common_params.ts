import { float, type Param } from "../declaration/params";

export function speedModifier(value: number): Param<number> {
  return float(value, { min: 0, help: "Multiplies the mob's speed." });
}
