/** What a tick returns. None is 0, which is what a GDScript function returns after an error. */
export const Status = { Running: 1, Success: 2, Failure: 3 } as const;
export type Status = (typeof Status)[keyof typeof Status];

export type StopReason =
  /** Its tick returned Success. */
  | "succeeded"
  /** Its tick returned Failure. */
  | "failed"
  /** `canContinueToUse` returned false. */
  | "cannot_continue"
  /** Its decider chose something else. */
  | "interrupted"
  /** A channel that it needs was switched off, as in a stun. */
  | "disabled"
  /** One of its hooks threw. */
  | "error"
  | "died"
  | "suspended"
  /** It was edited, swapped out or loaded over. */
  | "replaced"
  /** The mob left the scene tree. */
  | "removed";
