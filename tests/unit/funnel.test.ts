import { expect, test } from "vitest";
import { pullTaut } from "../../src/core/services/navigation/funnel";

const at = (x, z) => ({ x, y: 0, z });

test.each([1, -1])(
  "a fan of gateways round one corner bends the line there alone (side %i)",
  (side) => {
    const [start, corner, end] = [at(-side, 0), at(0, 5), at(3 * side, 0)];
    const fan = [at(-40 * side, 20), at(10 * side, 30), at(10 * side, 3)].map((far) =>
      side > 0 ? [corner, far] : [far, corner],
    );
    expect(pullTaut([[start, start], ...fan, [end, end]])).toEqual([start, corner, end]);
  },
);
