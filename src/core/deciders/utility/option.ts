import { Gate } from "../../behavior/gate";
import type { Lifecycle } from "../../behavior/lifecycle";
import { distance } from "../../math/vec3";
import type { Entity } from "../../runtime/entity";
import type { UtilityDecision } from "./utility_decision";

// Sets the random inputs of a decision's three lists of considerations apart.
const SCORE_SALT = 1000;
const FILTER_SALT = 2000;

/** One mob's instance of a decision. */
export class Option {
  /** Its best score at the last choice. */
  score = 0;
  /** False if scoring stopped early, so that it would have been this or less. */
  isExact = true;
  readonly scorers: Gate;
  private readonly filters: Gate;
  private readonly nearby: Entity[] = [];
  private readonly found: Entity[] = [];
  private bonus = 1;
  private toBeat = 0;

  constructor(
    readonly life: Lifecycle,
    readonly params: UtilityDecision["params"],
    private readonly compensates: boolean,
    isEngaged: () => boolean,
  ) {
    this.scorers = new Gate(life, params.considerations, true, isEngaged, SCORE_SALT);
    this.filters = new Gate(life, params.targetFilters, true, isEngaged, FILTER_SALT);
  }

  /** The foes or allies to score it for. A target that the game has set is the only one. */
  candidates(): readonly Entity[] {
    const { mob } = this.life.behavior;
    const { found, nearby } = this;
    const { targets, targetGroup, targetRange } = this.params;
    found.length = 0;
    if (mob.targeting.state.pinned?.alive) {
      if (targets === "foes") found.push(mob.targeting.state.pinned);
    } else if (targets === "foes") {
      const foes = mob.sight.foesNear(targetGroup, targetRange);
      for (let i = 0; i < foes.length; i++) found.push(foes[i]);
    } else {
      const count = mob.sim.grid.near(mob.position, targetRange, nearby);
      for (let i = 0; i < count; i++) {
        const isNear =
          nearby[i] !== mob && distance(mob.position, nearby[i].position) <= targetRange;
        if (isNear && mob.regard.isAlly(nearby[i])) found.push(nearby[i]);
      }
    }
    return found;
  }

  /** The score about the mob's present target. It stops once that cannot exceed `toBeat`. */
  tryScoring(bonus: number, toBeat: number): number {
    this.bonus = bonus;
    this.toBeat = toBeat;
    return this.life.attempt("a consideration", this.evaluate) ?? 0;
  }

  private readonly evaluate = (): number => {
    const { bonus, compensates, toBeat } = this;
    if (this.params.targets !== "given" && !this.filters.isOpen()) return 0;
    const { considerations } = this.scorers;
    const makeUp = compensates ? 1 - 1 / considerations.length : 0;
    let score = this.params.weight * bonus;
    let asked = 0;
    // No factor is over 1, so the product so far is a ceiling.
    for (; asked < considerations.length && score > toBeat; asked++) {
      const own = this.scorers.scoreOf(asked);
      score *= Math.min(1, own + own * (1 - own) * makeUp);
      if (own === 0)
        this.life.blame(considerations[asked].definition.name, considerations[asked].finding);
    }
    if (score >= this.score) this.isExact = asked === considerations.length || score === 0;
    this.score = Math.max(this.score, score);
    return score;
  };

  /** Lets the considerations hand over what they found about the target that has won. */
  readonly commit = (): void => {
    const { considerations } = this.scorers;
    for (let i = 0; i < considerations.length; i++)
      if (this.scorers.scoreOf(i) > 0) considerations[i].commit();
  };
}
