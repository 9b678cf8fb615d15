import { Entity } from "../entity";
import { BadValue, isRecord, type Json, type JsonRecord } from "./json";
import { fields, listOf, optional, type Shape } from "./shape";
import { point } from "./values";

// Nodes, which a save cannot hold by value.

export function isTagged(json: Json, kind: string): json is { $: string; is: string } {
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
