import { describeError } from "../../base/errors";
import { approach, clamp } from "../../base/math/scalar";
import * as save from "../../base/schema";
import { sameValue, type Definition } from "../../declaration/definition";
import type { MobParams } from "../../kernel/agent";
import { formatNumber } from "../../kernel/behavior/note";
import { Component, type Fact } from "../../kernel/component";
import { disposeOf, instantiate, type Part } from "../../kernel/part";
import { TEMPERAMENTS, type Temperament } from "./attitude";
import { MOOD_LIMIT, type MindParams } from "./creature_mind";
import type { MoodTrigger } from "./mood_trigger";

type Effect = "anger" | "fear" | "placate";

/** Further from its baseline than this, a feeling fades twice as fast. */
const FAR_FROM_BASELINE = 15;

const savedFeeling = save.number(-MOOD_LIMIT, MOOD_LIMIT);

/** A mob's anger and morale. Without a mind they stay where the game puts them. */
export class Mood extends Component {
  static override section = "Mood";
  /** @internal */
  static readonly saved = {
    mood: save.group(
      {
        ...save.inState({
          anger: savedFeeling,
          morale: savedFeeling,
          temperament: save.oneOf(TEMPERAMENTS),
        }),
        announced: save.fields({ anger: savedFeeling, morale: savedFeeling }),
      },
      { unsaved: ["mind", "triggers"] },
    ),
  };

  /** @internal */
  static isNeededBy({ mind }: MobParams): boolean {
    return mind !== null;
  }

  override readonly state = { anger: 0, morale: 0, temperament: "wild" as Temperament };
  mind: MindParams | null = null;
  private triggers: { readonly effect: Effect; readonly trigger: MoodTrigger }[] = [];
  private readonly announced = { anger: 0, morale: 0 };

  /** @internal */
  get hasTriggers(): boolean {
    return this.triggers.length > 0;
  }

  get anger(): number {
    return this.state.anger;
  }

  get morale(): number {
    return this.state.morale;
  }

  get temperament(): Temperament {
    return this.state.temperament;
  }

  /** @internal An edited mind keeps how far the mood has moved from the baselines. */
  override configure(): void {
    const mind = this.mob.params.mind?.params ?? null;
    const { state, mind: before } = this;
    if (sameValue(mind, before)) return;
    this.mind = mind;
    this.shift(
      (mind?.anger ?? 0) - (before?.anger ?? 0),
      (mind?.morale ?? 0) - (before?.morale ?? 0),
    );
    if (before === null)
      Object.assign(this.announced, { anger: state.anger, morale: state.morale });
    if (mind?.temperament !== before?.temperament) state.temperament = mind?.temperament ?? "wild";
    const arm = (
      effect: Effect,
      definitions: readonly Definition<typeof MoodTrigger>[] = [],
    ): Mood["triggers"] =>
      definitions.flatMap((definition) => {
        const trigger = instantiate(definition, this.mob);
        return trigger === null ? [] : { effect, trigger };
      });
    for (const { trigger } of this.triggers) this.mob.sim.disposal.retire(trigger);
    this.triggers = [
      ...arm("anger", mind?.angerTriggers),
      ...arm("fear", mind?.fearTriggers),
      ...arm("placate", mind?.placateTriggers),
    ];
  }

  setAnger(anger: number): void {
    if (this.mob.accepts("set_anger", "anger", anger, -Infinity)) this.set(anger, this.morale);
  }

  setMorale(morale: number): void {
    if (this.mob.accepts("set_morale", "morale", morale, -Infinity)) this.set(this.anger, morale);
  }

  setTemperament(temperament: Temperament): void {
    if (!this.mob.acceptsName("set_temperament", "temperament", temperament, TEMPERAMENTS)) return;
    if (temperament === this.temperament) return;
    this.state.temperament = temperament;
    this.mob.emit("temperament_changed", temperament);
  }

  /** Offers an event to each of its triggers. */
  trigger(event: string, size = 1): void {
    if (this.triggers.length === 0 || !this.mob.accepts("trigger_mood", "size", size)) return;
    this.fire((trigger) => trigger.onEvent(event, size));
    this.announce();
  }

  /** @internal */
  override takeTurn(): void {
    const { mind, state } = this;
    if (mind === null) return;
    state.anger = this.drift(state.anger, mind.anger);
    state.morale = this.drift(state.morale, mind.morale);
    this.fire(pointsForTurn);
    this.announce();
  }

  /** @internal */
  override parts(): [string, Part][] {
    return this.triggers.map(({ effect, trigger }) => [`mind/${effect}`, trigger]);
  }

  /** @internal */
  override dispose(): void {
    for (const { trigger } of this.triggers) disposeOf(trigger);
  }

  /** @internal */
  override facts(): Fact[] {
    const { anger, mind, morale, temperament } = this;
    if (mind === null && anger === 0 && morale === 0 && temperament === "wild") return [];
    return [
      ["anger", formatNumber(anger)],
      ["morale", formatNumber(morale)],
      ["temperament", temperament],
    ];
  }

  private drift(value: number, baseline: number): number {
    if (value === baseline) return value;
    const chance = Math.abs(value - baseline) > FAR_FROM_BASELINE ? 1 / 4 : 1 / 8;
    return this.mob.random.chance(chance) ? approach(value, baseline, 1) : value;
  }

  private fire(pointsOf: (trigger: MoodTrigger) => number): void {
    const { mob } = this;
    if (mob.dead) return;
    mob.sim.atomically(() => {
      for (const { effect, trigger } of this.triggers) {
        const points = this.ask(trigger, pointsOf) * trigger.params.multiplier;
        if (points === 0) continue;
        if (effect === "fear") this.shift(0, -points);
        else this.shift(effect === "anger" ? points : -points, 0);
        mob.emit("mood_triggered", trigger.definition.name, effect, points);
      }
    });
  }

  /** A user's trigger that goes wrong gives no points. */
  private ask(trigger: MoodTrigger, pointsOf: (trigger: MoodTrigger) => number): number {
    const { name } = trigger.definition;
    try {
      const points = pointsOf(trigger);
      if (Number.isFinite(points)) return points;
      this.mob.report(`it gave ${points} points. Return a number.`, "mind", name);
    } catch (error) {
      this.mob.report(`it threw ${describeError(error)}`, "mind", name);
    }
    return 0;
  }

  private set(anger: number, morale: number): void {
    this.state.anger = clamp(anger, -MOOD_LIMIT, MOOD_LIMIT);
    this.state.morale = clamp(morale, -MOOD_LIMIT, MOOD_LIMIT);
    this.announce();
  }

  private shift(anger: number, morale: number): void {
    this.state.anger = clamp(this.anger + anger, -MOOD_LIMIT, MOOD_LIMIT);
    this.state.morale = clamp(this.morale + morale, -MOOD_LIMIT, MOOD_LIMIT);
  }

  private announce(): void {
    const { announced, anger, morale } = this;
    if (announced.anger === anger && announced.morale === morale) return;
    announced.anger = anger;
    announced.morale = morale;
    this.mob.emit("mood_changed", anger, morale);
  }
}

function pointsForTurn(trigger: MoodTrigger): number {
  return trigger.eachTurn();
}
