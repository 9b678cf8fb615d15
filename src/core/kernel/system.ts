import type { Entity } from "../base/entity";

/** Something that a world's mobs share. Its hooks are listed in the order that a step calls them. */
export interface System {
  /** Whether a world with no mobs has to be stepped for its sake. */
  isBusy?(): boolean;
  /** Takes in the world as it is now. This is called even while the world is idle. */
  prepare?(seconds: number): void;
  gather?(seconds: number): void;
  /** Once a second. */
  takeTurn?(): void;
  think?(): void;
  /** Answers what mobs have asked for. */
  plan?(seconds: number): void;
  move?(seconds: number): void;
  /** After the step's signals have been sent, and even while the world is idle. */
  afterStep?(seconds: number): void;
  admit?(entity: Entity): void;
  dismiss?(entity: Entity): void;
  /** The last mob has gone, and nothing may be carried over into the next scene. */
  restart?(): void;
}
