import type { Agent } from "../../core/kernel/agent";
import type { MobBody } from "./mob_body";

/** The MobBody of each mob that is running. Each hangs on its mob, as QuickJS is slow to find an object in a Map. */
export class Bodies {
  size = 0;

  set(mob: Agent, body: MobBody): void {
    this.delete(mob);
    mob.hostBody = body;
    this.size++;
  }

  delete(mob: Agent): void {
    const body = bodyOf(mob);
    if (body === undefined) return;
    mob.hostBody = undefined;
    this.size--;
    body.close();
  }
}

export function bodyOf(mob: Agent): MobBody | undefined {
  return mob.hostBody as MobBody | undefined;
}
