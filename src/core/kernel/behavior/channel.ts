/** What a behaviour needs to itself. Combine with `|`. */
export const Channel = { Move: 1, Look: 2, Jump: 4, Target: 8, Hands: 16 } as const;

/** Goals call channels flags. */
export const GoalFlag = Channel;

export function channelNames(mask: number): string {
  return Object.entries(Channel)
    .filter(([, bit]) => mask & bit)
    .map(([name]) => name)
    .join(" and ");
}
