import type { Entity } from "../base/entity";
import { reorder } from "../base/lists";
import { Prop, type PropType } from "./prop";

const NONE: readonly Prop[] = [];

/** Its class, and each base class that is more particular than Prop. */
function kindsOf(prop: Prop): PropType[] {
  const kinds: PropType[] = [];
  for (let type = prop.constructor; type !== Prop; type = Object.getPrototypeOf(type) as PropType)
    kinds.push(type as PropType);
  return kinds;
}

/** The props in the scene, by kind. */
export class PropRegistry {
  private readonly byType = new Map<unknown, Prop[]>();

  add(prop: Prop): void {
    for (const type of kindsOf(prop)) {
      const list = this.byType.get(type) ?? [];
      this.byType.set(type, list);
      list.push(prop);
    }
    prop.present = true;
    prop.home = prop.sim;
  }

  remove(prop: Prop): void {
    prop.present = false;
    // A new list, as a hook may be walking the old one.
    for (const type of kindsOf(prop))
      this.byType.set(
        type,
        this.all(type).filter((other) => other !== prop),
      );
  }

  all<Type extends PropType>(type: Type): readonly InstanceType<Type>[] {
    return (this.byType.get(type) ?? NONE) as readonly InstanceType<Type>[];
  }

  /** Each once, in an order that agrees with every kind's list. */
  everyProp(): Prop[] {
    return [...new Set([...this.byType.values()].sort((a, b) => b.length - a.length).flat())];
  }

  reorder(order: readonly Entity[]): void {
    for (const list of this.byType.values()) reorder<Entity>(list, order);
  }
}
