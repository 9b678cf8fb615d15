import { hash } from "../../core/base/random";
import { objectDriver } from "../binding/object_driver";
import type { ObjectId } from "../binding/variant_driver";

const FIRST_SWEEP = 256;

/**
 * Numbers for the nodes and resources that code has made, which no path can be trusted to name. A load
 * uses them to find the very objects that were saved, which the game may still be holding.
 */
export class Identities {
  private readonly numbers = new Map<ObjectId, number>();
  private readonly objects = new Map<number, ObjectId>();
  private count = 0;
  private sweepAt = FIRST_SWEEP;

  /** The seed sets one run's numbers apart from another's. */
  numberOf(object: ObjectId, seed: number): number {
    let number = this.numbers.get(object);
    if (number !== undefined) return number;
    do number = hash(seed, ++this.count);
    while (this.objects.has(number));
    this.give(object, number);
    return number;
  }

  /** It may have been freed. */
  find(number: number): ObjectId | null {
    return this.objects.get(number) ?? null;
  }

  give(object: ObjectId, number: number): void {
    this.numbers.delete(this.objects.get(number) ?? "");
    this.numbers.set(object, number);
    this.objects.set(number, object);
    if (this.objects.size >= this.sweepAt) this.sweep();
  }

  private sweep(): void {
    for (const [number, object] of this.objects) {
      if (objectDriver().exists(object)) continue;
      this.objects.delete(number);
      this.numbers.delete(object);
    }
    this.sweepAt = Math.max(FIRST_SWEEP, 2 * this.objects.size);
  }
}
