import type { MoveOrder } from "./move_order";

/** Why an order did not arrive, such as "stuck, as something is in the way". Empty if it did, or still may. */
export function problemOf({ state: { outcome, reason } }: MoveOrder): string {
  if (outcome === null || outcome === "arrived") return "";
  return reason === "" ? outcome : `${outcome}, as ${reason}`;
}

/** Call when an order's travel has ended. It has `explain()` say so of any behaviour that runs on. */
export function noteEnding(order: MoveOrder): void {
  const { owner, state } = order;
  if (owner === null || state.outcome === "cancelled") return;
  if (state.outcome === "arrived") owner.clearSetback();
  else owner.noteSetback(`its move ended: ${problemOf(order)}`, owner.mob.now);
}

/** The same, for an order that is waiting for the way to open. With "", the wait is over. */
export function noteWait({ owner, state }: MoveOrder, reason: string): void {
  state.reason = reason;
  if (reason === "") owner?.clearSetback();
  else owner?.noteSetback(`its move waits, as ${reason}`, owner.mob.now);
}
