import { inWords, percent } from "../../declaration/label";
import { choice, flags, float } from "../../declaration/params";
import { Condition } from "../../kernel/behavior/consideration";
import { BODY_PARTS } from "./limbs";

export class ArmBreakCondition extends Condition.with({
  arm: choice(["either", "left", "right", "both"], { help: "Which arm must be broken." }),
}) {
  static override help = "Whether an arm is broken.";

  static describe({ arm }: ArmBreakCondition["params"]): string {
    return arm === "both" ? "Both arms broken" : `${inWords(arm)} arm broken`;
  }

  override test(): boolean {
    const { left_arm: left, right_arm: right } = this.mob.limbs.state;
    this.note("its arms are {0} and {1} of the way to broken", left, right);
    const { arm } = this.params;
    if (arm === "left" || arm === "right") return (arm === "left" ? left : right) >= 1;
    return (arm === "both" ? Math.min(left, right) : Math.max(left, right)) >= 1;
  }
}

export class CrippledCondition extends Condition {
  static override help = "Whether a leg is broken.";

  override test(): boolean {
    const { crippled } = this.mob.limbs;
    this.note(crippled ? "a leg is broken" : "neither leg is broken");
    return crippled;
  }
}

export class InjuryCondition extends Condition.with({
  parts: flags(BODY_PARTS, { help: "The parts to look at. Any one of them will do." }),
  severity: float(0.3, { min: 0.01, max: 1, help: "How injured a part must be. 1 is broken." }),
}) {
  static override help = "Whether any of some body parts is injured.";

  static describe({ parts, severity }: InjuryCondition["params"]): string {
    const named = BODY_PARTS.filter((_, bit) => parts & (1 << bit)).map(inWords);
    const where = named.length === BODY_PARTS.length ? "Any part" : named.join(" or ") || "No part";
    return `${where} ${percent(severity)} injured`;
  }

  override test(): boolean {
    let worst = 0;
    for (let i = 0; i < BODY_PARTS.length; i++) {
      if (this.params.parts & (1 << i))
        worst = Math.max(worst, this.mob.limbs.state[BODY_PARTS[i]]);
    }
    this.note("its worst injury there is {0}, against {1}", worst, this.params.severity);
    return worst >= this.params.severity;
  }
}

export class LowHealthCondition extends Condition.with({
  below: float(0.25, { min: 0, max: 1, help: "A share of the mob's full health." }),
}) {
  static override help = "Whether the mob's health is below a share of its maximum.";

  static describe({ below }: LowHealthCondition["params"]): string {
    return `Health below ${percent(below)}`;
  }

  override test(): boolean {
    const share = this.mob.health.current / this.mob.params.maxHealth;
    this.note("its health is {0} of full, against {1}", share, this.params.below);
    return share < this.params.below;
  }
}
