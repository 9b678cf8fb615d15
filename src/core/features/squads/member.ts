import type { Entity } from "../../base/entity";
import * as save from "../../base/schema";
import type { Agent, MobParams } from "../../kernel/agent";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";
import { Component, type Fact } from "../../kernel/component";
import { Approach } from "./approach";
import { AttackToken } from "./attack_token";
import { FlankOrders } from "./flank_orders";
import type { MobSquad, SquadParams } from "./mob_squad";
import { Reporter } from "./reporter";

export const SQUAD_ROLES = ["none", "waiting", "attacking", "flanking", "holding"] as const;
export type SquadRole = (typeof SQUAD_ROLES)[number];

/** A mob's part in its squad. */
export class SquadMember extends Component {
  static override section = "Squad";
  /** @internal */
  static readonly saved = {
    squad: save.group<SquadMember>(
      {
        target: save.entity,
        announced: save.oneOf(SQUAD_ROLES),
        token: AttackToken.saved,
        approach: Approach.saved,
        flank: FlankOrders.saved,
        reporter: Reporter.saved,
      },
      { unsaved: ["squad", "agent", "rank"] },
    ),
  };

  squad: MobSquad | null = null;
  /** @internal Whom its place, its token and its role are about. It outlasts a short gap in the mob's own target. */
  target: Entity | null = null;
  /** @internal How many living followers come before it in a formation. It is counted before each step. */
  rank = 0;
  /** @internal */
  readonly agent: Agent = this.mob;
  /** @internal */
  readonly token = new AttackToken(this.mob);
  /** @internal */
  readonly approach = new Approach(this.mob);
  /** @internal */
  readonly flank = new FlankOrders(this.mob);
  /** @internal */
  readonly reporter = new Reporter(this.mob);
  private announced: SquadRole = "none";

  /** @internal */
  static isNeededBy({ squad }: MobParams): boolean {
    return squad !== "";
  }

  get role(): SquadRole {
    if (this.token.isHeld) return "attacking";
    if (this.flank.duty !== "none") return this.flank.duty;
    return this.token.isWanted || this.approach.hasPlace ? "waiting" : "none";
  }

  /** @internal Only for one that is in a squad. */
  get settings(): SquadParams {
    return (this.squad as MobSquad).params;
  }

  /** @internal */
  get isAble(): boolean {
    return this.mob.isActive && !this.mob.dead && this.mob.heldBy === null;
  }

  /** @internal A name alone makes no friends, as two sides may be made of one preset. */
  join(squad: MobSquad | null, makesFriends: boolean): void {
    this.mob.relations.team = makesFriends ? squad : null;
    if (squad === this.squad) return;
    // With none before, what it has may have come from a save.
    if (this.squad !== null) this.standDown();
    this.squad = squad;
  }

  /**
   * Asks for its turn to attack its target, and says whether it has it. One that is in no squad always has.
   * The request lapses unless it is repeated.
   */
  requestToken(weight = this.mob.params.attackWeight): boolean {
    const { mob, token } = this;
    if (this.squad === null) return true;
    // Scoring another candidate must not cost it its turn at the one that it is fighting.
    const isOnlyScoring = mob.targeting.supposed !== undefined && token.isWanted;
    if (mob.target === null || (mob.target !== this.target && isOnlyScoring)) return false;
    this.engage(mob.target);
    return token.request(weight, this.settings);
  }

  /** @internal Gives up its token, its place and its role. */
  standDown(): void {
    this.engage(null);
    this.reporter.clear();
    this.announce();
  }

  /** @internal */
  override configure(before: MobParams): void {
    if (before.squad !== this.mob.params.squad) this.mob.sim.squads.membersChanged();
  }

  /** @internal */
  override afterTick(): void {
    const { mob, squad, token, approach } = this;
    if (squad === null || !this.isAble) return;
    this.reporter.update(squad);
    const isBetweenTargets = this.target?.alive === true && token.isWanted;
    if (mob.target !== null || !isBetweenTargets) this.engage(mob.target);
    if (this.target !== null) {
      approach.observe(this.target);
      approach.queueUp(this, this.target);
      token.update(squad.params);
      approach.steer(this, this.target);
    }
    this.announce();
  }

  /** @internal */
  override release(owner: Lifecycle): void {
    this.token.release(owner);
  }

  /** @internal */
  override halt(): void {
    this.standDown();
  }

  /** @internal A change of squad that came after the load would undo it. */
  override beforeLoad(): void {
    this.mob.sim.squads.refresh();
  }

  /** @internal */
  override dispose(): void {
    this.squad = this.mob.relations.team = null;
  }

  /** @internal Signals a change of role. */
  announce(): void {
    const { role } = this;
    if (role !== this.announced) this.mob.emit("squad_role_changed", (this.announced = role));
  }

  /** @internal */
  override facts(): Fact[] {
    const { squad, mob } = this;
    if (squad === null) return [];
    const leader = squad.leader === mob ? "itself" : (squad.leader?.name ?? "nobody");
    return [
      ["in", `${squad.name}, led by ${leader}`],
      ["role", this.role],
      ...this.token.facts(),
      ...this.approach.facts(),
      ...this.reporter.facts(),
    ];
  }

  private engage(target: Entity | null): void {
    if (target === this.target) return;
    this.target = target;
    this.token.clear();
    this.approach.clear();
    this.flank.clear();
  }
}
