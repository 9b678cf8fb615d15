import { Node3D } from "godot";
import { Goal } from "../core/behavior/goal";
import { catalogue, globalName, type CatalogueEntry } from "../core/catalogue";
import { GoalSelector } from "../core/deciders/goal_selector";
import { isKindOf } from "../core/declaration/definition";
import { Destructible } from "../core/props/destructible";
import { Prop } from "../core/props/prop";
import { asStub, type ScriptClass } from "./binding/script";
import { MobDebuggerNode } from "./debug/mob_debugger";
import { RuntimeNode } from "./runtime";
import { WorldSaver } from "./saving/world_saver";
import { DeclaredResource, ResponseCurve } from "./shells/declared_resource";
import { Horde } from "./shells/horde";
import { Mob } from "./shells/mob";
import { MobPart } from "./shells/mob_part";
import { destructibleShell, propShell, SoundEmitter } from "./shells/prop";
import { TaskNode } from "./shells/task_node";
import { WaterVolume } from "./shells/water_volume";

/** The class that a generated script file exports. */
export function scriptFor(name: string): ScriptClass {
  if (name === "RuntimeNode") return asStub(RuntimeNode, "0MobmindRuntime");
  const entry = catalogue.find((other) => other.name === name);
  if (entry === undefined) throw new Error(`Mobmind has no ${name}; install the addon afresh`);
  const shell = class extends shellFor(entry) {
    static override readonly declaredType = entry?.type;
  };
  return asStub(shell, globalName(entry));
}

function shellFor({ name, type, nativeBase }: CatalogueEntry): ScriptClass {
  if (isKindOf(type, Destructible)) return destructibleShell(type);
  if (name === "ResponseCurve") return ResponseCurve;
  if (name === "WorldSaver") return WorldSaver;
  if (nativeBase === "Node" && !isKindOf(type, Goal) && !isKindOf(type, GoalSelector))
    return TaskNode;
  if (name === "Horde") return Horde;
  if (name === "SoundEmitter") return SoundEmitter;
  if (isKindOf(type, Prop)) return propShell(Node3D, type);
  if (name === "Mob") return Mob;
  if (name === "MobDebugger") return MobDebuggerNode;
  if (name === "WaterVolume") return WaterVolume;
  return nativeBase === "Resource" ? DeclaredResource : MobPart;
}
