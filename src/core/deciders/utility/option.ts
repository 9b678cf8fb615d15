import type { Entity } from "../../base/entity";
import { isRecent } from "../../kernel/behavior/explain";
import { Gate } from "../../kernel/behavior/gate";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";
import { MobEvent } from "../../kernel/mob_event";
import type { UtilityDecision } from "./utility_decision";

// Sets the random inputs of a decision's three lists of considerations apart.
const SCORE_SALT = 1000;
const FILTER_SALT = 2000;

/** Asks for the foes or allies that a decision is to be scored for. Listeners add them to the list. */
export const findsCandidates = new MobEvent<UtilityDecision["params"], Entity[]>();

/** One mob's instance of a decision. */
export class Option {
  /** Its best score at the last choice. */
  score = 0;
  /** False if scoring stopped early, so that it would have been this or less. */
  isExact = true;
  readonly scorers: Gate;
  private readonly filters: Gate;
  private readonly found: Entity[] = [];
  private bonus = 1;
  private toBeat = 0;

  constructor(
    readonly life: Lifecycle,
    readonly params: UtilityDecision["params"],
    private readonly compensates: boolean,
    isEngaged: () => boolean,
  ) {
    this.scorers = new Gate(life, params.considerations, true, isEngaged, SCORE_SALT, ":scores");
    this.filters = new Gate(life, params.targetFilters, true, isEngaged, FILTER_SALT, ":filters");
  }

  /** The foes or allies to score it for. A target that the mob was given is the only one. */
  candidates(): readonly Entity[] {
    const { found, life, params } = this;
    const { given } = life.mob.targeting;
    found.length = 0;
    if (given === null) findsCandidates.emit(life.mob, params, found);
    else if (params.targets === "foes") found.push(given);
    return found;
  }

  /** The score about the mob's present target. It stops once that cannot exceed `toBeat`. */
  tryScoring(bonus: number, toBeat: number): number {
    this.bonus = bonus;
    this.toBeat = toBeat;
    return this.life.attempt("a consideration", evaluate, this) ?? 0;
  }

  evaluate(): number {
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
  }

  /** Lets the considerations hand over what they found about the target that has won. */
  commit(): void {
    const { considerations } = this.scorers;
    for (let i = 0; i < considerations.length; i++)
      if (this.scorers.scoreOf(i) > 0) considerations[i].commit();
  }

  /** What each consideration found at the latest choice, but for those that scoring did not get to. */
  findings(): string {
    const { considerations } = this.scorers;
    const latest = Math.max(...considerations.map(({ finding }) => finding.time));
    return considerations
      .filter(
        ({ finding }) => !finding.isEmpty && finding.time === latest && isRecent(this.life, latest),
      )
      .map(({ definition, finding }) => `${definition.name}: ${finding.toString()}`)
      .join("; ");
  }
}

function evaluate(option: Option): number {
  return option.evaluate();
}
