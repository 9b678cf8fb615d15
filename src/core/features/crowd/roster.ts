import { removeFrom, reorder, widen } from "../../base/lists";
import type { Vec3 } from "../../base/math/vec3";
import type { Agent } from "../../kernel/agent";
import type { Hops } from "../../kernel/world";
import {
  HANDLE,
  LEAVES_CELL,
  LEFT,
  REST,
  ROW_LENGTH,
  SHOWN,
  SINCE_STEER,
  UNTIL_STEER,
} from "../../services/detail/row";
import { advanceStride, readPoint } from "../../services/detail/stride";

/** A stride is short beside a cell of the grid, which so hears of it only once in this many steps. */
const STEPS_BETWEEN_REFILES = 4;

/** The table of a world's mobs. It moves the clocks and strides of those that rest, and leaves the mobs themselves unread. */
export class Roster implements Hops {
  /** How many nodes have to hop in this step. */
  count = 0;

  private cells = new Float64Array(16 * ROW_LENGTH);
  // By slot, which is the number of a row.
  private readonly mobs: (Agent | null)[] = [];
  private readonly readings: ({ elapsed: number } | null)[] = [];
  private readonly positions: (Vec3 | null)[] = [];
  /** The slots in use, in the order that mobs are stepped. */
  private readonly order: number[] = [];
  private readonly freeSlots: number[] = [];
  private readonly hopping: number[] = [];
  private refiles = false;

  admit(mob: Agent): void {
    const slot = this.freeSlots.pop() ?? this.mobs.length;
    if (slot * ROW_LENGTH === this.cells.length) this.grow();
    this.mobs[slot] = mob;
    this.readings[slot] = mob.clock.state;
    this.positions[slot] = mob.position;
    this.order.push(slot);
    mob.detail.row.moveTo(this.cells, slot * ROW_LENGTH);
    mob.detail.rouse();
  }

  dismiss(mob: Agent): void {
    const slot = slotOf(mob);
    mob.detail.row.moveTo(new Float64Array(ROW_LENGTH), 0);
    this.mobs[slot] = this.readings[slot] = this.positions[slot] = null;
    removeFrom(this.order, slot);
    this.freeSlots.push(slot);
  }

  /** After a load: takes the mobs' order, and lists those whose nodes are ahead of them. */
  restore(mobs: readonly Agent[]): void {
    reorder(this.order, mobs.map(slotOf));
    this.count = 0;
    for (const mob of mobs) {
      mob.detail.rouse();
      if (mob.detail.stride.lead > 0) this.hopping[this.count++] = slotOf(mob);
    }
  }

  /** Takes those that rest through a step, and hands the others to `visit`, all in their order. */
  step(seconds: number, steps: number, visit: (mob: Agent) => void): void {
    const { cells, order, readings } = this;
    const halfStep = seconds / 2;
    this.count = 0;
    this.refiles = steps % STEPS_BETWEEN_REFILES === 0;
    for (let i = 0, total = order.length; i < total; i++) {
      const slot = order[i];
      const at = slot * ROW_LENGTH;
      const untilSteer = cells[at + UNTIL_STEER] - seconds;
      if ((cells[at + REST] -= seconds) <= 0 || untilSteer < halfStep) {
        visit(this.mobs[slot] as Agent);
        continue;
      }
      (readings[slot] as { elapsed: number }).elapsed += seconds;
      cells[at + SINCE_STEER] += seconds;
      cells[at + UNTIL_STEER] = untilSteer;
      if (cells[at + LEFT] > 0) this.advance(slot, seconds);
    }
  }

  /** Lets a mob go unread for so many seconds, or until it has to steer or is roused. */
  rest(mob: Agent, seconds: number): void {
    const { row, stride } = mob.detail;
    this.cells[row.at + REST] = seconds;
    this.cells[row.at + LEAVES_CELL] = Number(!mob.sim.grid.isFiledAt(mob, stride.landing));
  }

  /** For one that does not rest in this step. */
  stride(mob: Agent, seconds: number): void {
    this.cells[mob.detail.row.at + LEAVES_CELL] = 1;
    this.advance(slotOf(mob), seconds);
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

  private advance(slot: number, seconds: number): void {
    const { cells } = this;
    const at = slot * ROW_LENGTH;
    if (advanceStride(cells, at, this.positions[slot] as Vec3, seconds))
      this.hopping[this.count++] = slot;
    if (!this.refiles || cells[at + LEAVES_CELL] === 0) return;
    const mob = this.mobs[slot] as Agent;
    mob.sim.grid.update(mob);
  }

  private grow(): void {
    this.cells = widen(this.cells, new Float64Array(2 * this.cells.length));
    for (const mob of this.mobs) if (mob !== null) mob.detail.row.cells = this.cells;
  }
}

function slotOf({ detail }: Agent): number {
  return detail.row.at / ROW_LENGTH;
}
