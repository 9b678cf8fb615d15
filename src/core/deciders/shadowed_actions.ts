import type { Report } from "../declaration/compile";
import type { DeclaredType, Definition } from "../declaration/definition";
import { labelOf } from "../declaration/label";
import type { Action } from "../kernel/behavior/action";
import type { Consideration } from "../kernel/behavior/consideration";

type Listed = Definition<typeof Action>;
/** From the surest to the least sure. */
const CERTAINTIES = ["always", "with_target", "sometimes"] as const;
type Certainty = (typeof CERTAINTIES)[number];

/** Reports each action of a priority list that one above it leaves no turn. */
export function reportShadowedActions(actions: readonly Listed[], report: Report): void {
  actions.forEach((above, index) => {
    const certainty = leastSure([ownCertainty(above.type), gateCertainty(above)]);
    const shadowed = actions
      .slice(index + 1)
      .filter((below) => isShadowed(below, certainty))
      .map((below) => `"${labelOf(below)}"`);
    if (shadowed.length === 0) return;
    const culprit = `"${labelOf(above)}"`;
    const when = certainty === "always" ? "always passes" : "passes whenever there is a target";
    report(
      `actions has ${culprit} above ${shadowed.join(", ")}, which can never run, as ${culprit} ` +
        `${when}. Drag it further down, or give it a consideration.`,
    );
  });
}

function isShadowed({ type }: Listed, above: Certainty): boolean {
  // A stun takes the turn from most actions, and leaves it to a stumble.
  if (above === "always") return !type.runsWhenStunned;
  return above === "with_target" && type.needsTarget;
}

/** The mark is not inherited, since a subclass may decline or fail for reasons of its own. */
function ownCertainty(type: DeclaredType): Certainty {
  return (Object.hasOwn(type, "passes") ? type.passes : undefined) ?? "sometimes";
}

function gateCertainty({ params: { considerations, mode } }: Listed): Certainty {
  const each = considerations.map(certaintyOf);
  if (mode === "and" || each.length === 0) return leastSure(each);
  return CERTAINTIES.find((certainty) => each.includes(certainty)) ?? "sometimes";
}

function certaintyOf({ type, params }: Definition<typeof Consideration>): Certainty {
  return (Object.hasOwn(type, "certainty") && type.certainty?.(params as never)) || "sometimes";
}

function leastSure(certainties: readonly Certainty[]): Certainty {
  return CERTAINTIES[Math.max(0, ...certainties.map((each) => CERTAINTIES.indexOf(each)))];
}
