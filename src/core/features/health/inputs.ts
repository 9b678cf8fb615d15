import { subjectOf, whose } from "../../deciders/utility/inputs";
import { UtilityInput, type InputValue } from "../../deciders/utility/utility_input";
import { choice } from "../../declaration/params";
import { Agent } from "../../kernel/agent";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";

export class HealthInput extends UtilityInput.with({
  of: whose,
  unit: choice(["percent", "points"], {
    help: "What is not a Mob gives its get_health() either way, or 100.",
  }),
}) {
  static override help = "The health of the mob or its target.";

  static describe({ of, unit }: HealthInput["params"]): string {
    return `${of === "self" ? "Own" : "Target's"} health${unit === "percent" ? " %" : ""}`;
  }

  override read(): number {
    const subject = subjectOf(this);
    if (!(subject instanceof Agent)) return subject?.reportedHealth ?? NaN;
    const { current } = subject.health;
    return this.params.unit === "points" ? current : (100 * current) / subject.params.maxHealth;
  }
}

export class StateInput extends UtilityInput.with({ of: whose }) {
  static override help =
    'The names of a mob\'s running behaviours, and "stunned" or "burning" if it is.';
  private readonly states: string[] = [];

  static describe({ of }: StateInput["params"]): string {
    return of === "self" ? "Own state" : "Target's state";
  }

  override read(): InputValue {
    const subject = subjectOf(this);
    const { states } = this;
    states.length = 0;
    if (!(subject instanceof Agent)) return subject === null ? NaN : states;
    addRunningNames(subject.roots, states);
    if (subject.health.stunned) states.push("stunned");
    if (subject.health.state.burning) states.push("burning");
    return states;
  }
}

function addRunningNames(lives: readonly Lifecycle[], out: string[]): void {
  for (let i = 0; i < lives.length; i++) {
    if (!lives[i].running) continue;
    out.push(lives[i].name);
    addRunningNames(lives[i].children, out);
  }
}
