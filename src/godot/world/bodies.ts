import { vec3 } from "../../core/base/math/vec3";
import type { Agent } from "../../core/kernel/agent";
import type { Hops } from "../../core/kernel/world";
import { bodyTable } from "../binding/body_table";
import type { Dimension } from "../dimension";
import type { MobBody } from "./mob_body";

const posed: (MobBody | null)[] = [];
const place = vec3();

/** The MobBody of each mob that is running. Each hangs on its mob, as QuickJS is slow to find an object in a Map. */
export class Bodies {
  size = 0;
  // By a body's slot, which is the handle that its stride is given.
  private readonly bySlot: (MobBody | undefined)[] = [];
  private readonly originHeights: number[] = [];

  set(mob: Agent, body: MobBody): void {
    this.delete(mob);
    mob.hostBody = this.bySlot[body.slot] = body;
    this.size++;
  }

  delete(mob: Agent): void {
    const body = bodyOf(mob);
    if (body === undefined) return;
    mob.hostBody = this.bySlot[body.slot] = undefined;
    mob.detail.stride.dropHandle();
    this.size--;
    body.close();
  }

  glanceAt(mobs: readonly Agent[], dimension: Dimension): void {
    const table = bodyTable(dimension);
    for (let i = 0; i < mobs.length; i++) {
      const body = bodyOf(mobs[i]);
      if (body === undefined) continue;
      body.isAsLeft = true;
      table.addRow(body.slot);
    }
    for (let left = table.findDisturbed() - 1; left >= 0; left--)
      (this.bySlot[table.refusedSlot(left)] as MobBody).isAsLeft = false;
  }

  testCourses(mobs: readonly Agent[], dimension: Dimension): void {
    const table = bodyTable(dimension);
    for (let i = 0; i < mobs.length; i++) {
      const { detail, velocity } = mobs[i];
      const { span } = detail.course;
      const slot = detail.stride.handle >= 0 ? detail.stride.handle : bodyOf(mobs[i])?.readySlot();
      if (slot === undefined) detail.course.end();
      else table.addWalk(slot, velocity.x * span, velocity.z * span);
    }
    for (let left = table.testWalks() - 1; left >= 0; left--)
      this.bySlot[table.refusedSlot(left)]?.agent.detail.course.end();
  }

  glide(hops: Hops, dimension: Dimension): void {
    const { originHeights } = this;
    const table = bodyTable(dimension);
    let count = 0;
    for (let i = 0; i < hops.count; i++) {
      const slot = hops.handleAt(i);
      if (slot >= 0) {
        table.addGlide(slot, hops.placeAt(i, place), originHeights[slot], null, NaN);
        continue;
      }
      const body = bodyOf(hops.mobAt(i));
      if (body?.addGlide() !== true) continue;
      posed[count++] = body;
      originHeights[body.slot] = body.agent.originHeight;
    }
    for (let left = table.sendGlides() - 1; left >= 0; left--) {
      const body = this.bySlot[table.refusedSlot(left)];
      body?.retractGlide(posed.includes(body));
    }
    posed.fill(null, 0, count);
  }
}

export function bodyOf(mob: Agent): MobBody | undefined {
  return mob.hostBody as MobBody | undefined;
}
