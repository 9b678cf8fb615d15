import { Engine, Node, Node3D, push_error, StaticBody3D, type PackedStringArray } from "godot";
import { Horde } from "../../core/horde/horde";
import { copy } from "../../core/math/vec3";
import { Destructible as DestructibleProp } from "../../core/props/destructible";
import type { Prop, PropType } from "../../core/props/prop";
import { SoundEmitter as SoundEmitterProp } from "../../core/props/sound_emitter";
import { configureProp } from "../../core/scene/assemble_prop";
import { native, type ScriptClass } from "../binding/script";
import { toStringArray } from "../binding/values";
import { EngineSource, placeOf } from "../engine_source";
import { runtime } from "../runtime";
import { Authority } from "../world/authority";
import { noteEdit, warningsFor } from "./warnings";

const props = new WeakMap<Node3D, Prop>();

/** The shell of any prop: it enters its prop into the simulation and passes on edits. */
export function propShell(base: ScriptClass<Node3D>, type: PropType): ScriptClass<Node3D> {
  return class extends native(base) {
    static override readonly declaredType = type;
    static override readonly signals = Object.keys(type.signals);

    _notification(what: number): void {
      if (Engine.is_editor_hint()) return;
      const { world, simulation } = runtime();
      let prop = props.get(this);
      if (what === Node.NOTIFICATION_ENTER_TREE) {
        // One that was used up or broken, and then kept for a pool, starts afresh.
        if (prop === undefined || prop.dead) props.set(this, (prop = new type(simulation)));
        this.propertyEdited();
        world.absentees.forget(this);
        world.scenery.addProp(this, prop);
        if (type === Horde) runtime().ensureNode();
      } else if (prop === undefined) {
        return;
      } else if (what === Node.NOTIFICATION_EXIT_TREE) {
        world.scenery.removeProp(this);
        // The other props have no parts that refer back to them.
        if (type === Horde) world.absentees.note(this, prop);
      } else if (what === Node.NOTIFICATION_PAUSED || what === Node.NOTIFICATION_UNPAUSED) {
        prop.paused = what === Node.NOTIFICATION_PAUSED;
      }
    }

    _get_configuration_warnings(): PackedStringArray {
      return toStringArray(warningsFor(this));
    }

    propertyEdited(): void {
      if (Engine.is_editor_hint()) return noteEdit(this);
      const prop = props.get(this);
      if (prop === undefined) return;
      prop.place = placeOf(this);
      configureProp(prop, new EngineSource(this));
    }
  };
}

export class SoundEmitter extends propShell(Node3D, SoundEmitterProp) {
  emit_sound(volume?: number): void {
    const prop = runtime().world.scenery.propOf(this);
    if (!(prop instanceof SoundEmitterProp)) {
      return push_error(
        `${placeOf(this)}: emit_sound() was ignored: add it to the scene tree first.`,
      );
    }
    copy(prop.position, this.global_position);
    prop.emitSound(volume);
  }
}

export function destructibleShell(type: typeof DestructibleProp): ScriptClass<Node3D> {
  return class extends propShell(StaticBody3D, type) {
    declare health: number;

    hurt(amount: number, attacker: Node3D | null = null): void {
      const prop = runtime().world.scenery.propOf(this);
      if (!(prop instanceof DestructibleProp)) return;
      prop.remote = new Authority(this).isRemote;
      prop.sim.atomically(() => {
        prop.hurt(amount, runtime().world.entities.entityOf(attacker));
        this.health = prop.health;
      });
    }

    get_health(): number {
      return this.health;
    }
  };
}
