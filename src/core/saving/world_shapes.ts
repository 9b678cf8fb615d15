import type { Projectile, Projectiles } from "../combat/projectiles";
import { Horde } from "../horde/horde";
import { Destructible } from "../props/destructible";
import type { Prop } from "../props/prop";
import { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";
import type { Simulation } from "../runtime/simulation";
import type { Loading } from "./context";
import { detail, grid, reorder, routeFields, scheduler } from "./crowd_shapes";
import { horde } from "./horde_shape";
import { clock, FROM_THE_SCENE } from "./mob_shapes";
import { bystander, bystanders } from "./references";
import { scent } from "./scent_shape";
import { at, computed, fields, ifKind, listOf } from "./shape";
import { amount, count, duration, number, point, scenePath, size, velocity, whole } from "./values";

/** What a mob's save leaves out, as it means something only among the other mobs. */
export const mobInCrowd = fields<Agent>({ serial: whole(0, 2 ** 40), detail });

export const prop = fields<Prop>(
  {
    destructible: ifKind(
      (prop: Prop) => prop instanceof Destructible && prop,
      fields({ health: amount }),
    ),
    horde: ifKind((prop: Prop) => prop instanceof Horde && prop, horde),
  },
  // Where a prop is, is for the game to say. One that is dead is saved as gone.
  { unsaved: [...FROM_THE_SCENE, "position", "velocity", "yaw", "dead"] },
);

type SavedProjectile = Omit<Projectile, "owner"> & { owner: Entity | null; ownerScene?: string };

const inFlight = {
  owner: bystander,
  position: point,
  velocity,
  radius: size,
  damage: amount,
  splashRadius: size,
  scene: scenePath,
  fuse: duration,
  age: duration,
};

const projectile = fields<SavedProjectile>(
  { ...inFlight, ownerScene: scenePath },
  { required: Object.keys(inFlight), unsaved: ["done", "paused"] },
);

/** A projectile outlives its owner, but still asks it whom to spare. One of its kind gives the answers. */
function absentOwner({ owner, ownerScene = "" }: SavedProjectile, { sim }: Loading): Agent {
  const absent = Object.assign(new Agent(sim, 0), { name: owner?.name ?? "", scene: ownerScene });
  absent.params = sim.agents.find(({ scene }) => scene === ownerScene)?.params ?? absent.params;
  absent.regard.refresh();
  sim.teardown.drop(absent);
  return absent;
}

const projectiles = fields<Projectiles>(
  {
    flying: computed(
      listOf(projectile),
      ({ flying }: Projectiles) =>
        flying.filter(({ done }) => !done).map((one) => ({ ...one, ownerScene: one.owner.scene })),
      ({ flying }, saved, loading) => {
        for (const old of flying.splice(0)) old.done = true;
        for (const one of saved) {
          const owner = one.owner instanceof Agent ? one.owner : absentOwner(one, loading);
          delete one.ownerScene;
          flying.push({ ...one, owner, done: false });
        }
      },
    ),
  },
  { unsaved: ["flying"] },
);

/** It is read after the mobs and props. */
export const shared = fields<Simulation>(
  {
    seed: number(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    clock,
    entities: computed(
      bystanders,
      (sim: Simulation) => sim.entities,
      (sim, order) => {
        for (const list of [sim.entities, sim.agents, sim["outsiders"]]) reorder(list, order);
      },
    ),
    grid,
    scheduler,
    routeFields: at("fields", routeFields),
    scent,
    projectiles,
    mobsMade: at("agentsMade", count),
  },
  {
    unsaved: [
      // Each search knows its own place in the queue, and the props are saved as nodes.
      ...["paths", "props", "entities", "agents", "outsiders", "claimants"],
      ...["world", "compiler", "navigation", "budget", "paused", "rays", "water", "groups"],
      ...["persons", "sounds", "listeners", "stopwatch", "thinkTime", "teardown"],
      ...["busy", "settling", "deferred", "reported"],
    ],
  },
);
