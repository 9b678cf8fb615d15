import type { Definition } from "../declaration/definition";
import { choice, list } from "../declaration/params";
import { instantiate } from "../declaration/part";
import { Consideration } from "./consideration";
import type { Lifecycle } from "./lifecycle";

export const gateSpecs = {
  considerations: list(() => Consideration, {
    help: "What must hold for it to run. None always passes.",
  }),
  mode: choice(["and", "or"], { help: "Whether all of the considerations must pass, or any one." }),
};

const PASS_MARK = 0.5;

/** The considerations on one behaviour. */
export class Gate {
  private readonly considerations: Consideration[];
  private readonly scores: number[];

  constructor(
    private readonly life: Lifecycle,
    definitions: readonly Definition<typeof Consideration>[],
    private readonly needsAll: boolean,
  ) {
    // One that cannot be built must not let the action through, so a blank takes its place.
    const { mob } = life.behavior;
    this.considerations = definitions.map(
      (definition) => instantiate(definition, mob) ?? new Consideration(mob),
    );
    this.scores = definitions.map(() => 0);
    for (const consideration of this.considerations) consideration.guards = life;
  }

  isOpen(): boolean {
    const { considerations, scores, life } = this;
    for (let i = 0; i < considerations.length; i++) {
      const consideration = considerations[i];
      scores[i] = consideration.score() ?? scores[i];
      const passed = scores[i] >= PASS_MARK;
      if (!passed) life.verdict.blame(consideration.definition.name, consideration.finding);
      if (passed === this.needsAll) continue;
      // What comes after was not asked, so it must not hand over an old finding.
      if (passed) scores.fill(0, i + 1);
      return passed;
    }
    return this.needsAll;
  }

  commit(): void {
    for (let i = 0; i < this.considerations.length; i++) {
      if (this.scores[i] >= PASS_MARK) this.considerations[i].commit();
    }
  }
}
