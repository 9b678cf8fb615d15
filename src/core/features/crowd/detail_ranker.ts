import type { Entity } from "../../base/entity";
import { distance } from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Agent } from "../../kernel/agent";
import type { View } from "../../kernel/world";
import type { Budget } from "../../services/detail/budget";
import { Tier } from "../../services/detail/detail";

/** Every mob is looked at once in this many steps. */
const SWEEP_STEPS = 30;
const BANDS_PER_METRE = 4;
const BANDS = 256 * BANDS_PER_METRE;

/** Gives the mobs nearest to a player the most detail. It counts them by distance, which needs no sort. */
export class DetailRanker {
  /** @internal */
  static readonly saved = save.fields<DetailRanker>(
    {
      bands: save.computed(
        save.listOf(save.whole(0, 1e6)),
        (ranker: DetailRanker) => {
          const bands = [...ranker.bands];
          while (bands.at(-1) === 0) bands.pop();
          return bands;
        },
        (ranker, bands) => ranker.bands.fill(0).set(bands.slice(0, BANDS)),
      ),
      reach: save.listOf(save.or(save.size, Infinity)),
      cursor: save.count,
    },
    {
      unsaved: ["counts", "bands"],
      afterLoad({ counts, reach }, { sim }) {
        while (reach.length < 2) reach.push(Infinity);
        counts.fill(0);
        for (const mob of sim.agents) counts[mob.detail.tier]++;
      },
    },
  );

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
    mob.sim.schedule.interrupt(mob);
    mob.sim.schedule.wake(mob);
    counts[tier]++;
  }

  dismiss(mob: Agent): void {
    this.counts[mob.detail.tier]--;
  }

  step(
    agents: readonly Agent[],
    players: readonly Entity[],
    views: readonly View[],
    budget: Budget,
  ): void {
    for (let left = Math.ceil(agents.length / SWEEP_STEPS); left > 0; left--) {
      if (this.cursor >= agents.length) this.endSweep(budget);
      this.rank(agents[this.cursor++], players, views, budget);
    }
  }

  private rank(
    mob: Agent,
    players: readonly Entity[],
    views: readonly View[],
    budget: Budget,
  ): void {
    const { counts, reach } = this;
    const before = mob.detail.tier;
    const isPinned = mob.params.alwaysFullDetail || mob.sim.agents.length <= budget.smallCrowd;
    const gap = isPinned
      ? 0
      : players.length > 0
        ? distanceToNearest(mob, players)
        : gapByCamera(mob, views, budget);
    const forFull = before === Tier.Full ? gap * (1 - budget.hysteresis) : gap;
    const forReduced = before !== Tier.Minimal ? gap * (1 - budget.hysteresis) : gap;
    counts[before]--;
    let tier: Tier = Tier.Minimal;
    // A dead mob ranks behind every living one, so it keeps its detail only while there is room.
    const late = mob.dead ? budget.reducedDistance : 0;
    // While the tier has room to spare, a mob that is in it stays, however it ranks.
    const mayStay = before === Tier.Full && counts[0] < budget.fullCount - 1;
    const hasRoom = counts[0] < budget.fullCount && (mayStay || forFull + late <= reach[0]);
    if (isPinned || (forFull <= budget.fullDistance && hasRoom)) {
      tier = Tier.Full;
    } else if (
      forReduced <= budget.reducedDistance &&
      forReduced + late <= reach[1] &&
      (counts[1] < budget.reducedCount || (before === Tier.Full && budget.reducedCount > 0))
    ) {
      // A mob that has lost full detail may overfill this tier. A further one will then drop out.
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
    mob.detail.visitNextStep();
    mob.detail.course.end();
    if (tier < before) mob.sim.schedule.hurry(mob);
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

/** For a game with no player. Its camera may be any way off, so all in view count as near, the nearest first. */
function gapByCamera(mob: Agent, views: readonly View[], { fullDistance }: Budget): number {
  if (views.length === 0) return 0;
  if (!mob.detail.isSeen) return Infinity;
  const gap = distanceToNearest(mob, views);
  return (fullDistance * gap) / (gap + fullDistance || 1);
}

function distanceToNearest({ position }: Agent, viewers: readonly (Entity | View)[]): number {
  let nearest = Infinity;
  for (let i = 0; i < viewers.length; i++)
    nearest = Math.min(nearest, distance(position, viewers[i].position));
  return nearest;
}
