import type { Entity } from "../../base/entity";
import type { ReadonlyVec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Simulation } from "../../kernel/simulation";
import type { System } from "../../kernel/system";
import { ScentCells, SIDES, type ScentCell } from "./scent_cells";
import { Smell } from "./smell";

const SOURCE_STRENGTH = 500;
const OWN_SHARE = 0.2;
const NEIGHBOUR_SHARE = 0.1;
const LEFT_AFTER_FADING = 0.98;
/** Under half of what the keenest nose can track, scent opens up no new cells. */
const SPREADS_FROM = 0.5;
const GONE_BELOW = 0.02;
/** Each cell looks at its walls again this often, in turns, as doors open and shut. */
const RELINK_TURNS = 12;
const DIRECTIONS = 2 * SIDES;

/** The scent of players and NPCs. */
export class Scent implements System {
  /** @internal */
  static readonly saved = save.fields(
    { turns: save.count, cells: ScentCells.saved },
    { unsaved: ["searches"] },
  );

  readonly cells: ScentCells;
  private turns = 0;
  private searches = 0;

  constructor(private readonly sim: Simulation) {
    this.cells = new ScentCells(sim.rays);
  }

  strengthAt(feet: ReadonlyVec3): number {
    return this.cells.at(feet, false)?.value ?? 0;
  }

  /** The strongest cell within `steps` of someone's own, if it is stronger than that. */
  strongerNear(feet: ReadonlyVec3, steps: number): ScentCell | null {
    const start = this.cells.at(feet, false);
    if (start === null) return null;
    const mark = (start.mark = ++this.searches);
    const reached = [start];
    let best = start;
    for (let step = 0, next = 0; step < steps; step++) {
      for (const end = reached.length; next < end; next++) {
        for (const cell of reached[next].sides) {
          if (!cell || cell.mark === mark) continue;
          cell.mark = mark;
          reached.push(cell);
          if (cell.value > best.value) best = cell;
        }
      }
    }
    return best === start ? null : best;
  }

  takeTurn(): void {
    const { agents, persons } = this.sim;
    this.spread(agents.some(({ params }) => Smell.isNeededBy(params)) ? persons.all : []);
  }

  spread(sources: readonly Entity[]): void {
    const { cells } = this;
    for (const { position } of sources) {
      const cell = cells.at(position, true);
      if (cell !== null) cell.value = SOURCE_STRENGTH;
    }
    if (cells.all.length === 0) return;
    this.findWalls();
    for (const cell of cells.all) cell.gathered = gather(cell);
    for (const cell of cells.all) cell.value = cell.gathered * LEFT_AFTER_FADING;
    cells.keepOnly((cell) => cell.value >= GONE_BELOW);
  }

  restart(): void {
    this.turns = 0;
    if (this.cells.all.length > 0) this.cells.keepOnly(() => false);
  }

  private findWalls(): void {
    const { cells } = this;
    const spreading = cells.all.filter((cell) => cell.value >= SPREADS_FROM);
    this.turns++;
    spreading.forEach((cell, index) => {
      const isDue = (index + this.turns) % RELINK_TURNS === 0;
      for (let side = 0; side < SIDES; side++) {
        if (isDue || cell.sides[side] === undefined) cells.link(cell, side);
      }
      // The corners lie two sides away.
      for (let side = 0; side < SIDES; side++) {
        const beside = cell.sides[side];
        if (beside) this.linkAcross(beside, side);
      }
    });
  }

  private linkAcross(cell: ScentCell, enteredBy: number): void {
    for (let side = 1 - (enteredBy % 2); side < SIDES; side += 2) {
      if (cell.sides[side] === undefined) this.cells.link(cell, side);
    }
  }
}

/** A wall gives back the share that would have crossed it, so a corridor holds a trail. */
function gather(cell: ScentCell): number {
  let around = 0;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const other = cell.neighbour(direction);
    around += other === null ? cell.value : (other?.value ?? 0);
  }
  return OWN_SHARE * cell.value + NEIGHBOUR_SHARE * around;
}
