import { define } from "../declaration/definition";
import type { ParamSpecs } from "../declaration/params";
import type { SignalSpecs } from "../declaration/signals";
import type { Entity } from "../runtime/entity";
import { Inhabitant } from "../runtime/inhabitant";

export type PropType = typeof Prop;

/** A thing in the world that mobs use, break or pick up. */
export class Prop extends Inhabitant {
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
