// Most of one mob's save is the same as another's of its kind, so it is written as how it differs.

import {
  BadValue,
  isRecord,
  own,
  put,
  under,
  type Json,
  type JsonRecord,
} from "../../base/schema/json";

/** A few bytes must not stand for more than could have been written out. In characters. */
const MOST_EXPANDED = 1e9;

/** Lists nodes for a save. Each after the first of its scene becomes `{ like: that one's index, but: a patch }`. */
export class CompressedNodes {
  readonly all: JsonRecord[] = [];
  private readonly firsts = new Map<string, number>();

  /** Call as each is written, so that a crowd is never in memory at its full size. */
  add(node: JsonRecord): void {
    const kind = `${node.kind as string} ${node.scene as string}`;
    const like = this.firsts.get(kind);
    if (like === undefined) this.firsts.set(kind, this.all.length);
    this.all.push(like === undefined ? node : { like, but: patchOf(this.all[like], node) ?? {} });
  }
}

/** Undoes `CompressedNodes`. The nodes share whatever they have in common. Throws a BadValue. */
export function expand(nodes: readonly Json[]): Json[] {
  const sizes = new Map<number, number>();
  let total = 0;
  return nodes.map((node, index) => {
    if (!isRecord(node) || !Object.hasOwn(node, "like")) return node;
    const like = Number(node.like);
    const base = nodes[like];
    if (!(like < index) || !isRecord(base) || Object.hasOwn(base, "like") || node.but === undefined)
      throw under("nodes", under(index, new BadValue("must be like an earlier node")));
    sizes.set(like, sizes.get(like) ?? JSON.stringify(base).length);
    if ((total += sizes.get(like) ?? 0) > MOST_EXPANDED)
      throw under("nodes", new BadValue(`must come to at most ${MOST_EXPANDED} characters`));
    return patched(base, node.but);
  });
}

/**
 * Undefined if they are equal. Where the base is an object, an object patches it, `[patch, ...keys]` also
 * takes those keys out, and `[null, list]` replaces it with a list. Anything else replaces the base.
 */
function patchOf(base: Json | undefined, value: Json): Json | undefined {
  if (base === value) return undefined;
  if (!isRecord(base)) return isSameList(base, value) ? undefined : value;
  if (!isRecord(value)) return Array.isArray(value) ? [null, value] : value;
  let patch: JsonRecord | undefined;
  let shared = 0;
  for (const key in value) {
    const before = own(base, key);
    if (before !== undefined) shared++;
    const change = before === value[key] ? undefined : patchOf(before, value[key]);
    if (change !== undefined) put((patch ??= {}), key, change);
  }
  const keys = Object.keys(base);
  if (shared === keys.length) return patch;
  return [patch ?? {}, ...keys.filter((key) => !Object.hasOwn(value, key))];
}

function isSameList(base: Json | undefined, value: Json): boolean {
  if (!Array.isArray(base) || !Array.isArray(value) || base.length !== value.length) return false;
  for (let i = 0; i < base.length; i++) if (patchOf(base[i], value[i]) !== undefined) return false;
  return true;
}

function patched(base: Json | undefined, patch: Json): Json {
  if (!isRecord(base)) return patch;
  const [changes, ...removed] = Array.isArray(patch) ? patch : [patch];
  if (!isRecord(changes)) return removed.at(0) ?? changes ?? null;
  const value = { ...base };
  for (const key of removed) if (typeof key === "string") delete value[key];
  for (const key in changes) put(value, key, patched(own(base, key), changes[key]));
  return value;
}
