import type { Entity } from "../base/entity";
import type { Entries } from "../base/schema/shape";
import { define } from "../declaration/definition";
import type { ParamSpecs } from "../declaration/params";
import type { SignalSpecs } from "../declaration/signals";
import { Inhabitant } from "../kernel/inhabitant";

export type PropType = typeof Prop;

/** A thing in the world that mobs use, break or pick up. */
export class Prop extends Inhabitant {
  /** @internal Where a prop is, is for the game to say. One that is dead is saved as gone. */
  static readonly unsaved = [...Inhabitant.fromScene, "position", "velocity", "yaw", "dead"];

  /** @internal */
  static readonly saved: Entries<never> = {};

  static readonly specs: ParamSpecs = {};
  static help = "";
  static readonly signals: SignalSpecs = {};

  params: object = define(this.constructor as PropType).params;
  override takesRoom = false;

  configure(params: object): void {
    this.params = params;
  }

  /** Sends a last signal, and then takes its node out of the scene. */
  protected vanish(signal: string, ...args: Entity[]): void {
    this.dead = true;
    this.sim.emit(this, signal, args);
    this.sim.callGame(() => this.sim.world.remove(this));
  }
}
