import { removeFrom, reorder, widen } from "../../base/lists";
import { flatDistance, type Vec3 } from "../../base/math/vec3";
import type { Agent } from "../../kernel/agent";
import type { Hops } from "../../kernel/world";
import {
  COURSE_LEFT,
  HANDLE,
  LEAVES_CELL,
  LEFT,
  UNTIL_VISIT,
  ROW_LENGTH,
  SHOWN,
  SINCE_STEER,
  UNTIL_STEER,
} from "../../services/detail/row";
import { advanceStride, readPoint } from "../../services/detail/stride";

/** A stride is short beside a cell, so the grid need not hear of each step. */
const STEPS_BETWEEN_REFILES = 4;

/** The rows of a world's mobs. Between the scheduler's visits to a mob, this moves its clock and its stride on. */
export class MobTable implements Hops {
  /** How many nodes have to hop in this step. */
  count = 0;

  private cells = new Float64Array(16 * ROW_LENGTH);
  // By row.
  private readonly mobs: (Agent | null)[] = [];
  private readonly readings: ({ elapsed: number } | null)[] = [];
  private readonly positions: (Vec3 | null)[] = [];
  /** The rows in use, in the order that mobs are stepped. */
  private readonly order: number[] = [];
  private readonly freeRows: number[] = [];
  private readonly hopping: number[] = [];
  private refiles = false;

  admit(mob: Agent): void {
    const row = this.freeRows.pop() ?? this.mobs.length;
    if (row * ROW_LENGTH === this.cells.length) this.grow();
    this.mobs[row] = mob;
    this.readings[row] = mob.clock.state;
    this.positions[row] = mob.position;
    this.order.push(row);
    mob.detail.row.moveTo(this.cells, row * ROW_LENGTH);
    mob.detail.visitNextStep();
  }

  dismiss(mob: Agent): void {
    const row = rowOf(mob);
    mob.detail.row.moveTo(new Float64Array(ROW_LENGTH), 0);
    this.mobs[row] = this.readings[row] = this.positions[row] = null;
    removeFrom(this.order, row);
    this.freeRows.push(row);
  }

  /** After a load: takes the mobs' order, and lists those whose nodes are ahead of them. */
  restore(mobs: readonly Agent[]): void {
    reorder(this.order, mobs.map(rowOf));
    this.count = 0;
    for (const mob of mobs) {
      mob.detail.visitNextStep();
      if (mob.detail.stride.left > 0) this.noteCell(mob);
      if (mob.detail.stride.lead > 0) this.hopping[this.count++] = rowOf(mob);
    }
  }

  /** Takes each mob through a step, or hands it to `visit` if that is due. */
  step(seconds: number, steps: number, visit: (mob: Agent) => void): void {
    const { cells, order, readings } = this;
    const halfStep = seconds / 2;
    this.count = 0;
    this.refiles = steps % STEPS_BETWEEN_REFILES === 0;
    for (let i = 0, total = order.length; i < total; i++) {
      const row = order[i];
      const at = row * ROW_LENGTH;
      const untilSteer = cells[at + UNTIL_STEER] - seconds;
      if ((cells[at + UNTIL_VISIT] -= seconds) <= 0 || untilSteer < halfStep) {
        visit(this.mobs[row] as Agent);
        continue;
      }
      (readings[row] as { elapsed: number }).elapsed += seconds;
      cells[at + SINCE_STEER] += seconds;
      cells[at + UNTIL_STEER] = untilSteer;
      if (cells[at + LEFT] > 0) this.advance(row, seconds);
    }
  }

  /** Writes those that are on a course, and whose strides end in this step, to the front of `out` and counts them. */
  findCoursesDue(seconds: number, out: Agent[]): number {
    const { cells, order } = this;
    let count = 0;
    for (let i = 0, total = order.length; i < total; i++) {
      const at = order[i] * ROW_LENGTH;
      if (cells[at + COURSE_LEFT] > 0 && cells[at + UNTIL_STEER] < 1.5 * seconds)
        out[count++] = this.mobs[order[i]] as Agent;
    }
    return count;
  }

  /** It is visited sooner if it has to steer. */
  putOffVisit({ detail: { row } }: Agent, seconds: number): void {
    row.cells[row.at + UNTIL_VISIT] = seconds;
  }

  /** Tells the grid where a mob on a stride is, and how far it has to go. */
  refile(mob: Agent): void {
    mob.sim.grid.update(mob, flatDistance(mob.position, mob.detail.stride.landing));
    this.noteCell(mob);
  }

  /** Moves a mob that is being visited along its stride. */
  stride(mob: Agent, seconds: number): void {
    this.advance(rowOf(mob), seconds);
  }

  mobAt(index: number): Agent {
    return this.mobs[this.hopping[index]] as Agent;
  }

  handleAt(index: number): number {
    return this.cells[this.hopping[index] * ROW_LENGTH + HANDLE];
  }

  placeAt(index: number, out: Vec3): Vec3 {
    return readPoint(out, this.cells, this.hopping[index] * ROW_LENGTH + SHOWN);
  }

  private advance(row: number, seconds: number): void {
    const { cells } = this;
    const at = row * ROW_LENGTH;
    if (advanceStride(cells, at, this.positions[row] as Vec3, seconds))
      this.hopping[this.count++] = row;
    if (this.refiles && cells[at + LEAVES_CELL] === 1) this.refile(this.mobs[row] as Agent);
  }

  private noteCell(mob: Agent): void {
    const { row, stride } = mob.detail;
    row.cells[row.at + LEAVES_CELL] = Number(!mob.sim.grid.isFiledAt(mob, stride.landing));
  }

  private grow(): void {
    this.cells = widen(this.cells, new Float64Array(2 * this.cells.length));
    for (const mob of this.mobs) if (mob !== null) mob.detail.row.cells = this.cells;
  }
}

function rowOf({ detail }: Agent): number {
  return detail.row.at / ROW_LENGTH;
}
