import { distance } from "../math/vec3";
import type { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";
import type { Budget } from "./budget";

/** What `get_detail()` gives. */
export const Tier = { Full: 0, Reduced: 1, Minimal: 2 } as const;
export type Tier = (typeof Tier)[keyof typeof Tier];

/** How closely one mob is simulated. */
export class Detail {
  tier: Tier = Tier.Full;
  /** Game time that has passed since it last moved. */
  owed = 0;
  /** Whether it keeps its velocity in this step, and for how long it has been doing so. */
  coasts = false;
  coasted = 0;
  /** Whether it is waiting for its turn to think. */
  thinkDue = false;
  /** Whether it has to think and move on the next step, whatever its tier. */
  woken = false;
  /** For the Rota: its place in the list of mobs when it was last looked at, and the last step that `owed` counts. */
  place = 0;
  creditedTo = Infinity;
}

/** Every mob is looked at once in this many steps. */
const SWEEP_STEPS = 30;
const BANDS_PER_METRE = 4;
const BANDS = 256 * BANDS_PER_METRE;

/** Gives the mobs nearest to a player the most detail. It counts them by distance, which needs no sort. */
export class DetailRanker {
  /** How many mobs each tier holds. */
  readonly counts = [0, 0, 0];
  private readonly bands = new Int32Array(BANDS);
  /** The distances out to which the first two tiers had room, at the last sweep. */
  private readonly reach = [Infinity, Infinity];
  private cursor = 0;

  admit(mob: Agent, budget: Budget): void {
    const { counts } = this;
    const tier =
      counts[0] < budget.fullCount
        ? Tier.Full
        : counts[1] < budget.reducedCount
          ? Tier.Reduced
          : Tier.Minimal;
    mob.detail.tier = tier;
    mob.detail.thinkDue = false;
    counts[tier]++;
  }

  dismiss(mob: Agent): void {
    this.counts[mob.detail.tier]--;
  }

  step(agents: readonly Agent[], players: readonly Entity[], budget: Budget): void {
    for (let left = Math.ceil(agents.length / SWEEP_STEPS); left > 0; left--) {
      if (this.cursor >= agents.length) this.endSweep(budget);
      this.rank(agents[this.cursor++], players, budget);
    }
  }

  private rank(mob: Agent, players: readonly Entity[], budget: Budget): void {
    const { counts, reach } = this;
    const before = mob.detail.tier;
    const isPinned = mob.params.alwaysFullDetail || mob.sim.agents.length <= budget.smallCrowd;
    const gap = isPinned ? 0 : distanceToNearest(mob, players);
    const forFull = before === Tier.Full ? gap * (1 - budget.hysteresis) : gap;
    const forReduced = before !== Tier.Minimal ? gap * (1 - budget.hysteresis) : gap;
    counts[before]--;
    let tier: Tier = Tier.Minimal;
    // The dead give way to the living, but not to empty places.
    const late = mob.dead ? budget.reducedDistance : 0;
    // It gives up its place only once the last vacancy has been filled, so that the tier stays full.
    const mayStay = before === Tier.Full && counts[0] < budget.fullCount - 1;
    const hasRoom = counts[0] < budget.fullCount && (mayStay || forFull + late <= reach[0]);
    if (isPinned || (forFull <= budget.fullDistance && hasRoom)) {
      tier = Tier.Full;
    } else if (
      forReduced <= budget.reducedDistance &&
      forReduced + late <= reach[1] &&
      (counts[1] < budget.reducedCount || (before === Tier.Full && budget.reducedCount > 0))
    ) {
      // One that comes down from full detail is nearer than the rest, one of whom will make way.
      tier = Tier.Reduced;
    }
    counts[tier]++;
    this.bands[
      Math.min(
        BANDS - 1,
        Math.floor(((tier === Tier.Full ? forFull : gap) + late) * BANDS_PER_METRE),
      )
    ]++;
    if (tier === before) return;
    mob.detail.tier = tier;
    mob.sim.scheduler.rota.lookAt(mob);
    mob.emit("detail_changed", tier);
  }

  private endSweep({ fullCount, reducedCount }: Budget): void {
    const { bands, reach } = this;

    reach[0] = reach[1] = Infinity;
    for (
      let band = 0, total = 0;
      total < this.cursor && band < BANDS && reach[1] === Infinity;
      band++
    ) {
      total += bands[band];
      if (total >= fullCount && reach[0] === Infinity) reach[0] = (band + 1) / BANDS_PER_METRE;
      if (total >= this.counts[Tier.Full] + reducedCount) reach[1] = (band + 1) / BANDS_PER_METRE;
    }
    bands.fill(0);
    this.cursor = 0;
  }
}

/** With no player at all, everyone counts as near. */
function distanceToNearest({ position }: Agent, players: readonly Entity[]): number {
  let nearest = players.length === 0 ? 0 : Infinity;
  for (let i = 0; i < players.length; i++)
    nearest = Math.min(nearest, distance(position, players[i].position));
  return nearest;
}
