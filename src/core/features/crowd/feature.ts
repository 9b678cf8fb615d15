import { bool, type ParamValues } from "../../declaration/params";
import { signal } from "../../declaration/signals";
import type { Feature } from "../../kernel/feature";
import { pauseChanged, thoughtNeeded } from "../../kernel/mob_event";
import { Scheduler } from "./scheduler";

const specs = {
  alwaysFullDetail: bool(false, {
    help: "Keeps it on full physics and thinking, however far off or crowded it is.",
  }),
};

const signals = {
  detail_changed: signal("It has moved to another detail tier.", { tier: "int" }),
};

declare module "../../kernel/agent" {
  interface MobParams extends ParamValues<typeof specs> {}
  interface MobSignals extends Readonly<typeof signals> {}
}

declare module "../../kernel/simulation" {
  interface Simulation {
    /** @internal */
    readonly scheduler: Scheduler;
  }
}

export const crowd: Feature = {
  specs,
  signals,
  systems: { scheduler: Scheduler },
  listen() {
    thoughtNeeded.on((mob) => mob.sim.schedule.wake(mob));
    pauseChanged.on((mob) => mob.detail.visitNextStep());
  },
};
