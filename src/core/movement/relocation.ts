import { copy, set, type ReadonlyVec3 } from "../math/vec3";
import type { Agent } from "../runtime/agent";

/** Drops what held only where a mob was: its leap, its route, its footing and its grip on a victim. */
export function loseBearings(mob: Agent): void {
  const { body } = mob;
  body.slider.active = body.onFloor = body.onWall = mob.detail.coasts = false;
  mob.sim.scheduler.rota.wake(mob);
  mob.moveControl.forgetRoute();
  mob.restraint.letGo();
  if (!body.leap.active) return;
  body.leap.state.active = false;
  mob.emit("landed");
}

/** Puts a mob somewhere else, at rest. Its orders and behaviours carry on from there. */
export function teleport(mob: Agent, feet: ReadonlyVec3): void {
  const { sim } = mob;
  sim.atomically(() => {
    mob.rider.dismount();
    loseBearings(mob);
    copy(mob.position, feet);
    set(mob.velocity, 0, 0, 0);
    set(mob.body.state.shove, 0, 0, 0);
    sim.world.placeBody(mob);
  });
}
