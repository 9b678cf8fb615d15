import { Behavior } from "../behavior/behavior";
import type { Lifecycle } from "../behavior/lifecycle";
import type { PathJob } from "../navigation/path_queue";
import type { Agent } from "../runtime/agent";
import { Entity } from "../runtime/entity";
import type { Loading } from "./context";
import { BadValue, isRecord, type Json, type JsonRecord } from "./save_text";
import { computed, fields, listOf, optional, type Field, type Shape } from "./shape";
import { countOrNone, flag, point, real } from "./values";

// What a save cannot hold by value: nodes, behaviours, the navmesh and the queue of searches.

function isTagged(json: Json, kind: string): json is { $: string; is: string } {
  return isRecord(json) && json.$ === kind && typeof json.is === "string";
}

/** A node, by its key. One that has been freed comes back as just as absent, in its last place. */
export const entity: Shape<Entity | null> = optional<Entity | null>({
  write(value, saving): Json {
    if (!(value instanceof Entity)) return null;
    const key = saving.keyOf(value);
    if (key !== null) return { $: "entity", is: key };
    return { $: "gone", is: value.name, at: point.write(value.position, saving) };
  },
  check(json) {
    if (isTagged(json, "gone")) point.check((json as JsonRecord).at);
    else if (!isTagged(json, "entity")) throw new BadValue("must name a node");
  },
  read(json, _, loading) {
    const { $: kind, is: name, at } = json as { $: string; is: string; at: Json };
    if (kind === "gone") {
      const absent = Object.assign(new Entity(), { name });
      point.read(at, absent.position, loading);
      return absent;
    }
    const found = loading.find(name);
    if (found === null) loading.lost.add(`the node ${name}`);
    return found;
  },
});

/** A node whose loss is not worth a word, as it was only being kept in mind. */
export const bystander: Shape<Entity | null> = {
  ...entity,
  read: (json, current, loading) =>
    isTagged(json, "entity") ? loading.find(json.is) : entity.read(json, current, loading),
};

/** Those that are not found are left out. */
export const bystanders: Shape<Entity[]> = {
  ...listOf(bystander),
  read(json, current = [], loading) {
    const found = new Set(listOf(bystander).read(json, undefined, loading));
    current.length = 0;
    for (const one of found) if (one !== null) current.push(one);
    return current;
  },
};

/** One of the mob's behaviours, by its id. Null if there is no such one any more. */
export const behavior: Shape<Lifecycle | null> = optional<Lifecycle | null>({
  write: (life) => ({ $: "behavior", is: (life as Lifecycle).id }),
  check(json) {
    if (!isTagged(json, "behavior")) throw new BadValue("must name a behaviour");
  },
  read(json, _, { behaviors }) {
    return behaviors.get((json as { is: string }).is) ?? null;
  },
});

/** Who made a request. One that no longer exists gets a stand-in, so that the request can be withdrawn. */
export const owner: Shape<Lifecycle | null> = {
  ...behavior,
  read(json, current, loading) {
    if (json === null) return null;
    const life = behavior.read(json, current, loading) ?? new Behavior(mobOf(loading)).life;
    loading.owners.add(life);
    return life;
  },
};

export function mobOf({ mob }: { readonly mob: Agent | null }): Agent {
  return mob as Agent;
}

/** Each run counts the navmesh's versions afresh, so all that is saved is whether it is the latest. */
export const mapVersion: Shape<number> = {
  write: (version, saving) => version === saving.sim.navigation.version && saving.isMapSettled,
  check: (json) => flag.check(json),
  read: (json, _, { isSameMesh, sim }) => (json && isSameMesh ? sim.navigation.version : -1),
};

/** Its triangle is only a hint, until it has been checked against the mesh. */
export const meshPoint = fields(
  { x: real, y: real, z: real, triangle: countOrNone },
  { required: ["x", "y", "z", "triangle"] },
);

export const placeInQueue: Field<PathJob> = computed(
  countOrNone,
  (job: PathJob, saving) => saving.placeInQueue(job),
  (job, place, loading) => loading.enqueue(job, place),
);

/** A search that says it is waiting, and is in no queue, would never be answered. */
export function requeue(job: PathJob, loading: Loading): void {
  if (job.status === "pending" && !loading.isQueued(job)) loading.enqueue(job, Number.MAX_VALUE);
}

/** What a mob keeps about others in a WeakMap. That cannot be listed, so those it knows of are looked up. */
export function aboutOthers<Value>(shape: Shape<Value>): Shape<WeakMap<Entity, Value>> {
  const pairs = listOf(
    fields<{ of: Entity | null; is: Value }>(
      { of: bystander, is: shape },
      { required: ["of", "is"] },
    ),
  );
  return {
    write(map, saving) {
      const known = saving.acquaintances.filter((other) => map.has(other));
      return pairs.write(
        known.map((other) => ({ of: other, is: map.get(other) as Value })),
        saving,
      );
    },
    check: (json) => pairs.check(json),
    read(json, _, loading) {
      const map = new WeakMap<Entity, Value>();
      for (const { of, is } of pairs.read(json, undefined, loading))
        if (of !== null) map.set(of, is);
      return map;
    },
  };
}
