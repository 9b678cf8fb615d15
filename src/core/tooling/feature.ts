import type { Feature } from "../kernel/feature";
import { explainMob } from "./debug/explain_mob";
import { MobDebugger } from "./debug/mob_debugger";
import { loadMob, saveMob } from "./saving/mob_save";
import { WorldSaver } from "./saving/world_saver";

declare module "../kernel/agent" {
  interface Agent {
    /** Every behaviour, whether it runs, and why. */
    explain(): string;
    saveState(): string;
    loadState(text: string): boolean;
  }
}

export const tooling: Feature = {
  members: {
    explain() {
      return explainMob(this);
    },
    saveState() {
      return saveMob(this);
    },
    loadState(text) {
      return loadMob(this, text);
    },
  },
  nodes: { Node3D: { MobDebugger }, Node: { WorldSaver } },
};
