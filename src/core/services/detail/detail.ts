import * as save from "../../base/schema";
import { Component } from "../../kernel/component";

/** What `get_detail()` gives. */
export const Tier = { Full: 0, Reduced: 1, Minimal: 2 } as const;
export type Tier = (typeof Tier)[keyof typeof Tier];

const savedDelay = save.number(0, 5);

/** How closely one mob is simulated. */
export class Detail extends Component {
  /** It means something only among the other mobs, so only a world's save has it. */
  static readonly saved = {};
  static readonly savedInCrowd = save.fields<Detail>(
    {
      tier: save.whole(0, 2),
      owed: savedDelay,
      coasts: save.flag,
      coasted: savedDelay,
      thinkDue: save.flag,
      woken: save.flag,
    },
    { unsaved: ["place", "creditedTo"] },
  );

  tier: Tier = Tier.Full;
  /** Game time that has passed since it last moved. */
  owed = 0;
  /** Whether it keeps its velocity in this step, and for how long it has been doing so. */
  coasts = false;
  coasted = 0;
  /** Whether it is waiting for its turn to think. */
  thinkDue = false;
  /** Whether it has to think and move on the next step, whatever its tier. */
  woken = false;
  /** For the Schedule: its place in the list of mobs when it was last looked at, and the last step that `owed` counts. */
  place = 0;
  creditedTo = Infinity;
}
