import { Callable, GArray, Performance, Time } from "godot";
import type { Simulation } from "../../core/kernel/simulation";
import type { Worlds } from "../world/worlds";

/** In seconds. The editor reads its monitors this often. */
const WINDOW = 1;
const MICROSECOND = 1e-6;

/** Mobmind's entries in the debugger's Monitors tab, averaged over the last second. */
export class Monitors {
  private readonly averages = { thinkTime: 0, stepTime: 0, rays: 0, paths: 0 };
  private readonly before = { thinkTime: 0, rays: 0, paths: 0 };
  private seconds = 0;
  private steps = 0;
  private stepTime = 0;
  private stepBegan = 0;
  private added: string[] = [];

  constructor(private readonly worlds: Worlds) {}

  add(): void {
    if (this.added.length > 0) return;
    const { averages } = this;
    const { MONITOR_TYPE_QUANTITY: count, MONITOR_TYPE_TIME: time } = Performance.MonitorType;
    const entries: [string, number, () => number][] = [
      ["Mobmind/Agents", count, () => this.total(({ agents }) => agents.length)],
      ["Mobmind/Think time", time, () => averages.thinkTime],
      ["Mobmind/Step time", time, () => averages.stepTime],
      ["Mobmind/Rays per second", count, () => averages.rays],
      ["Mobmind/Path queries per second", count, () => averages.paths],
    ];
    for (const [id, type, read] of entries)
      Performance.add_custom_monitor(id, Callable.create(read), new GArray(), type);
    this.added = entries.map(([id]) => id);
  }

  remove(): void {
    for (const id of this.added.splice(0)) Performance.remove_custom_monitor(id);
  }

  beginStep(): void {
    for (const { simulation } of this.worlds.all) simulation.stopwatch = realSeconds;
    this.stepBegan = realSeconds();
  }

  endStep(seconds: number): void {
    this.stepTime += realSeconds() - this.stepBegan;
    this.steps++;
    this.seconds += seconds;
    if (this.seconds < WINDOW) return;
    const { averages, before } = this;
    const thinkTime = this.total((simulation) => simulation.thinkTime);
    const rays = this.total((simulation) => simulation.rays.count);
    const paths = this.total((simulation) => simulation.paths.count);
    averages.thinkTime = (thinkTime - before.thinkTime) / this.steps;
    averages.stepTime = this.stepTime / this.steps;
    averages.rays = Math.round((rays - before.rays) / this.seconds);
    averages.paths = Math.round((paths - before.paths) / this.seconds);
    Object.assign(before, { thinkTime, rays, paths });
    this.seconds = this.steps = this.stepTime = 0;
  }

  private total(read: (simulation: Simulation) => number): number {
    return this.worlds.all.reduce((sum, { simulation }) => sum + read(simulation), 0);
  }
}

function realSeconds(): number {
  return Number(Time.get_ticks_usec()) * MICROSECOND;
}
