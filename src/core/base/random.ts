import * as save from "./schema";

/** Mixes two integers into 32 well-spread bits. */
export function hash(a: number, b: number): number {
  let bits = Math.imul(a ^ (a >>> 16), 0x7feb352d) + Math.imul(b, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export function hashText(text: string): number {
  let bits = 0;
  for (let i = 0; i < text.length; i++) bits = hash(bits, text.charCodeAt(i));
  return bits;
}

/** A repeatable stream: the hash of a seed and a count of draws. */
export class Random {
  /** @internal */
  static readonly saved = save.fields(
    save.inState({ seed: save.whole(0, 2 ** 32), draws: save.count }),
  );

  readonly state: { seed: number; draws: number };

  constructor(seed: number) {
    this.state = { seed, draws: 0 };
  }

  /** From 0 up to, but never, 1. */
  next(): number {
    return hash(this.state.seed, ++this.state.draws) / 2 ** 32;
  }

  range(min: number, max: number): number {
    return min + (max - min) * this.next();
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** From half to one and a half times `mean`, for waits that should not look mechanical. */
  about(mean: number): number {
    return mean * (0.5 + this.next());
  }
}
