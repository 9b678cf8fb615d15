import { bool, type ParamValues } from "../../declaration/params";
import { signal } from "../../declaration/signals";
import { Prop } from "../../services/prop";

const specs = {
  isOpen: bool(false, {
    help: "Whether mobs can walk through. Set it once your door is out of the way.",
  }),
  isLocked: bool(false, { help: "While it is shut, no mob plans a route through it." }),
};

/** The declaration and the state of the MobDoor node. */
export class MobDoor extends Prop {
  static override readonly specs = specs;
  static override help =
    "A link through a doorway. A mob asks for it to be opened, waits, and goes on.";
  static override readonly signals = {
    open_requested: signal("A mob is at the door, and waits for is_open.", { mob: "entity" }),
  };

  declare params: ParamValues<typeof specs>;

  get isOpen(): boolean {
    return this.params.isOpen;
  }

  get isLocked(): boolean {
    return this.params.isLocked;
  }
}
