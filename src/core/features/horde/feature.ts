import type { Feature } from "../../kernel/feature";
import type { Simulation } from "../../kernel/simulation";
import type { System } from "../../kernel/system";
import { Horde } from "./horde";

class Hordes implements System {
  constructor(private readonly sim: Simulation) {}

  isBusy(): boolean {
    return this.sim.props.all(Horde).length > 0;
  }

  prepare(): void {
    const { props, scheduler } = this.sim;
    scheduler.extraAgents = 0;
    for (const { swarm } of props.all(Horde)) scheduler.extraAgents += swarm.count;
  }

  move(seconds: number): void {
    for (const one of this.sim.props.all(Horde)) one.step(seconds);
  }
}

export const horde: Feature = {
  systems: { hordes: Hordes },
  nodes: { MultiMeshInstance3D: { Horde } },
};
