import { Resource, type Object as GodotObject } from "godot";
import { internal } from "godot-jsb";
import type { DeclaredType } from "../../core/declaration/definition";
import { snakeCase, type ParamSpecs } from "../../core/declaration/params";
import { isUsable } from "./camel_case";
import {
  describeGroup,
  describeHidden,
  describeProperty,
  describeUnshownFlag,
  engineDefault,
} from "./properties";
import { defineStored } from "./stored_values";
import { INTACT_PROPERTY, mendCopy } from "./threaded_load";

// The binding reads properties, signals and methods from a script's own prototype only, and
// crashes when it constructs a plain .js script to learn its defaults. Both are handled here.

export interface ScriptClass<Instance extends GodotObject = GodotObject> {
  new (): Instance;
  readonly prototype: Instance;
  readonly declaredType?: DeclaredType;
  readonly signals?: readonly string[];
}

const HELP_FIELD = 2;
/** In the editor a user's script is only a placeholder, but its properties can still be read. */
const TYPE_PROPERTY = "_mobmind_type";

const declaredTypes: DeclaredType[] = [];

export function declaredTypeOf(object: GodotObject): DeclaredType | null {
  const index = object.get(TYPE_PROPERTY);
  return typeof index === "number" ? (declaredTypes[index - 1] ?? null) : null;
}

/**
 * Shows Godot all that a script class inherits from Mobmind: properties, signals and methods.
 * Call it once after declaring a subclass. `extra` adds inspector properties of its own.
 */
export function asScript<Script extends ScriptClass>(
  script: Script,
  extra: ParamSpecs = {},
): Script {
  const { prototype, declaredType } = script;
  copyInheritedMethods(prototype);
  for (const signal of script.signals ?? []) internal.add_script_signal(prototype, signal);
  if (declaredType === undefined) return script;

  if (!declaredTypes.includes(declaredType)) declaredTypes.push(declaredType);
  const typeIndex = declaredTypes.indexOf(declaredType) + 1;
  Object.defineProperty(prototype, TYPE_PROPERTY, {
    get: () => typeIndex,
    set() {},
    configurable: true,
  });
  internal.add_script_property(prototype, describeHidden(TYPE_PROPERTY));
  internal.set_script_doc(script, undefined, HELP_FIELD, declaredType.help);

  const specs = Object.entries({ ...declaredType.specs, ...extra });
  for (const group of new Set([undefined, ...specs.map(([, spec]) => spec.group)])) {
    if (group !== undefined) internal.add_script_property(prototype, describeGroup(group));
    for (const [key, spec] of specs.filter(([, other]) => other.group === group)) {
      const property = snakeCase(key);
      defineStored(prototype, property, () => engineDefault(spec));
      internal.add_script_property(prototype, describeProperty(property, spec));
      internal.set_script_doc(prototype, property, HELP_FIELD, spec.help);
    }
  }
  if (prototype instanceof Resource) defineIntact(prototype);
  return script;
}

/** Last of the properties, so that a copy is told once it has all the others. */
function defineIntact(prototype: object): void {
  Object.defineProperty(prototype, INTACT_PROPERTY, {
    get: () => true,
    set(this: Resource, isIntact: boolean) {
      if (!isIntact && isUsable) mendCopy(this);
    },
    configurable: true,
  });
  internal.add_script_property(prototype, describeUnshownFlag(INTACT_PROPERTY));
}

/** A script class like `base` that stands for another declared type. */
export function subclassFor<Instance extends GodotObject>(
  base: ScriptClass<Instance>,
  type: DeclaredType,
): ScriptClass<Instance> {
  const subclass = class extends (base as ScriptClass) {
    static override readonly declaredType = type;
  };
  return asScript(subclass) as ScriptClass as ScriptClass<Instance>;
}

/** The default export of one of the addon's own script files. */
export function asStub(real: ScriptClass, name: string): ScriptClass {
  const stub: ScriptClass = class extends real {
    constructor() {
      if (new.target === stub) return defaultsOf(stub);
      super();
    }
  };
  Object.defineProperty(stub, "name", { value: name });
  internal.add_script_tool(stub);
  return asScript(stub);
}

function defaultsOf(script: ScriptClass): GodotObject {
  let native = script;
  while (!isNative(native.prototype)) native = Object.getPrototypeOf(native) as ScriptClass;
  const defaults = new native();
  const groups: Record<string, null> = {};
  for (const [key, spec] of Object.entries(script.declaredType?.specs ?? {})) {
    Object.defineProperty(defaults, snakeCase(key), { value: engineDefault(spec) });
    if (spec.group !== undefined) groups[spec.group] = null;
  }
  const typeIndex = Reflect.get(script.prototype, TYPE_PROPERTY) as unknown;
  return Object.assign(defaults, groups, { [TYPE_PROPERTY]: typeIndex, [INTACT_PROPERTY]: true });
}

const nativePrototypes = new Set<object>();

/** Marks the engine class that a shell is about to extend, and returns it. */
export function native<Class extends ScriptClass>(engineClass: Class): Class {
  nativePrototypes.add(engineClass.prototype);
  return engineClass;
}

function isNative(prototype: object): boolean {
  return nativePrototypes.has(prototype);
}

/** Where Mobmind cannot run they do nothing, so that a shell still keeps its values. */
function copyInheritedMethods(prototype: object): void {
  const parentOf = (child: object): object => Object.getPrototypeOf(child) as object;
  for (let base = parentOf(prototype); !isNative(base); base = parentOf(base)) {
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(base))) {
      if (typeof member.value === "function" && !Object.hasOwn(prototype, name)) {
        Object.defineProperty(prototype, name, isUsable ? member : { ...member, value() {} });
      }
    }
  }
}
