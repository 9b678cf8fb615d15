import type { Prop, PropType } from "./prop";

const NONE: readonly Prop[] = [];

/** The props in the scene, by kind. */
export class PropRegistry {
  private readonly byType = new Map<unknown, Prop[]>();

  add(prop: Prop): void {
    const list = this.byType.get(prop.constructor) ?? [];
    this.byType.set(prop.constructor, list);
    list.push(prop);
    prop.present = true;
  }

  remove(prop: Prop): void {
    prop.present = false;
    // A new list, as a hook may be walking the old one.
    this.byType.set(
      prop.constructor,
      this.all(prop.constructor as PropType).filter((other) => other !== prop),
    );
  }

  all<Type extends PropType>(type: Type): readonly InstanceType<Type>[] {
    return (this.byType.get(type) ?? NONE) as readonly InstanceType<Type>[];
  }
}
