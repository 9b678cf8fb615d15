import { ResponseCurve } from "../../deciders/utility/response_curve";
import {
  choice,
  float,
  inGroup,
  int,
  metres,
  resource,
  seconds,
  type ParamValues,
} from "../../declaration/params";

const specs = {
  type: choice(["melee", "ranged"], { help: "Whether it is swung or fired." }),
  damage: float(5, { min: 0, help: "The health that one hit takes." }),
  range: metres(1.8, "How far it reaches, from the middle of one body to the middle of the other."),
  interval: seconds(0.8, "The time from the start of one attack to the start of the next."),
  windUp: seconds(0.25, "The time from the start of an attack to its hit."),
  ...inGroup("Choosing", {
    drawTime: seconds(0.6, "How long an EquipAction takes to draw it."),
    minRange: metres(0, "It is not chosen for a target that is nearer than this."),
    rangeCurve: resource(() => ResponseCurve, {
      help: "How well it suits, from point-blank to its full range. If empty, 0.5.",
    }),
  }),
  ...inGroup("Ranged", {
    blastRadius: metres(0, "Makes each round explode where it lands, hurting anyone this near."),
    magazineSize: int(8, { min: 1, help: "The rounds that it holds." }),
    reserveAmmo: int(16, { min: 0, help: "The spare rounds that come with it." }),
    reloadTime: seconds(2, "How long a reload takes."),
    volume: float(30, { min: 0, help: "How many metres off mobs hear a shot." }),
    recoil: float(2, {
      min: 0,
      max: 90,
      unit: "°",
      help: "The aim error that each shot adds for a moment.",
    }),
  }),
};

export type WeaponStats = Omit<Weapon["params"], "rangeCurve">;

/** The declaration of the Weapon resource. Its `resource_name` is what mobs know it by. */
export class Weapon {
  static readonly specs = specs;
  static readonly help = "A melee or ranged weapon. Give it a resource_name.";

  declare readonly params: ParamValues<typeof specs>;
}
