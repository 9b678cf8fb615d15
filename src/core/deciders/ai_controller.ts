import type { StateChecks } from "../base/schema/state_checks";
import type { Report } from "../declaration/compile";
import { sameValue, type Definition } from "../declaration/definition";
import { list, seconds } from "../declaration/params";
import { Action } from "../kernel/behavior/action";
import { Lifecycle } from "../kernel/behavior/lifecycle";
import { instantiate, type MobRef } from "../kernel/part";
import { PriorityList } from "./priority_list";
import { reportShadowedActions } from "./shadowed_actions";

export class AIController extends PriorityList.with({
  actions: list(() => Action, {
    help: "From the top, the first whose considerations pass is run.",
  }),
  interval: seconds(0.25, "The time between choices."),
  retryDelay: seconds(1, "How long an action that failed is passed over."),
}) {
  static override help = "Runs the first action in its list that can run, and chooses again often.";
  /** @internal */
  static override readonly stateChecks: StateChecks = {
    forced: (life) => life === null || life instanceof Lifecycle,
  };

  static readonly passes = "always";
  override state = { chooseAt: 0, forced: null as Lifecycle | null };
  protected override timing = this.params;

  static advise({ params }: Definition<typeof AIController>, report: Report): void {
    reportShadowedActions(params.actions, report);
  }

  constructor(owner: MobRef, given?: Partial<AIController["params"]>) {
    super(owner, given);
    for (const definition of this.params.actions) this.append(instantiate(definition, this.mob));
  }

  /** Runs one action, whatever its considerations, until `releaseForced`. False if there is none by that name. */
  override force(action: string | Definition<typeof Action>): boolean {
    const { children } = this.life;
    const life =
      typeof action === "string"
        ? children.find(({ name }) => name === action)
        : (children.find(({ behavior }) => sameValue(behavior.definition, action)) ??
          this.adoptNew(action));
    if (life === undefined || life === null) return false;
    this.state.forced = life;
    this.state.chooseAt = 0;
    return true;
  }

  override releaseForced(): void {
    this.state.forced = null;
    this.state.chooseAt = 0;
  }

  protected override choose(): void {
    const { forced } = this.state;
    if (forced === null) return super.choose();
    for (const life of this.life.children) {
      if (life !== forced) life.passOver("the game forced {0}", forced.name);
    }
    const runs = this.mayRun(forced, false);
    if (!runs) forced.stop("cannot_continue");
    this.switchTo(runs ? forced : null, "the game forced it");
  }
}
