import type { Agent } from "../runtime/agent";
import { typeName, type DeclaredType, type Definition } from "./definition";
import type { ParamSpecs, ParamValues } from "./params";
import { resolveParams, type Params } from "./validate";

/** An agent, or the Mob node that holds one. */
export type MobRef = Agent | { readonly agent: Agent };

export type PartType<Instance extends Part = Part> = DeclaredType & (new (mob: MobRef) => Instance);

type AllParams<Base extends PartType, Specs extends ParamSpecs> = InstanceType<Base>["params"] &
  ParamValues<Specs>;

export type WithParams<Base extends PartType, Specs extends ParamSpecs> = Omit<
  Base,
  "prototype"
> & {
  readonly prototype: InstanceType<Base> & { readonly params: ParamValues<Specs> };
  new (
    mob: MobRef,
    params?: Partial<AllParams<Base, Specs>>,
  ): InstanceType<Base> & { readonly params: ParamValues<Specs> };
};

// Handed to the constructor out of band, so that a subclass need only call `super(mob)`.
let beingBuilt: Definition | null = null;

/** Something declared that belongs to one mob: a behaviour, a consideration or a control. */
export class Part {
  static readonly specs: ParamSpecs = {};
  /** One line that says what the type does. */
  static help = "";
  /** The name of instances made in code. Nodes and resources bring their own. */
  static title?: string;

  /** Makes a base class with further parameters. */
  static with<Base extends PartType, Specs extends ParamSpecs>(
    this: Base,
    specs: Specs,
  ): WithParams<Base, Specs> {
    const merged = { ...this.specs, ...specs };
    const extended = class extends (this as unknown as typeof Part) {
      static override readonly specs = merged;
    };
    return extended as unknown as WithParams<Base, Specs>;
  }

  readonly mob: Agent;
  readonly params: object;
  readonly definition: Definition;

  constructor(mob: MobRef, params: object = {}) {
    this.mob = "agent" in mob ? mob.agent : mob;
    this.definition =
      beingBuilt?.type === new.target ? beingBuilt : defineInPlace(new.target, this.mob, params);
    beingBuilt = null;
    this.params = this.definition.params;
  }
}

/** Makes one mob's own instance of a definition. A constructor that throws is reported. */
export function instantiate<Type extends DeclaredType>(
  definition: Definition<Type>,
  mob: Agent,
): Type["prototype"] | null {
  beingBuilt = definition;
  try {
    return new (definition.type as unknown as PartType)(mob);
  } catch (error) {
    mob.report(`its constructor threw ${describeError(error)}`, definition.name);
    return null;
  } finally {
    beingBuilt = null;
  }
}

export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return `${JSON.stringify(error)}. Fix its script.`;
  const frame = error.stack?.split("\n").find((line) => /^\s+at /.test(line));
  return `"${error.message}"${frame === undefined ? "" : ` ${frame.trim()}`}. Fix its script.`;
}

function defineInPlace(type: typeof Part, mob: Agent, given: object): Definition {
  const name = typeName(type) ?? type.title ?? "Behavior";
  const params = resolveParams(type.specs, given as Params, (problem) => mob.report(problem, name));
  return { type, params, name, id: name };
}
