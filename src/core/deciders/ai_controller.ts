import { Action } from "../behavior/action";
import { Decider } from "../behavior/decider";
import type { Lifecycle } from "../behavior/lifecycle";
import { Status } from "../behavior/status";
import { sameValue, type Definition } from "../declaration/definition";
import { list, seconds } from "../declaration/params";
import { instantiate, type MobRef } from "../declaration/part";

export class AIController extends Decider.with({
  actions: list(() => Action, {
    help: "From the top, the first whose considerations pass is run.",
  }),
  interval: seconds(0.25, "The time between choices."),
  retryDelay: seconds(1, "How long an action that failed is passed over."),
}) {
  static override help = "Runs the first action in its list that can run, and chooses again often.";

  override state = {
    chooseAt: 0,
    forced: null as Lifecycle | null,
    /** By action id. */
    retryAt: {} as Record<string, number | undefined>,
  };
  private readonly listed: Lifecycle[];

  constructor(owner: MobRef, given?: Partial<AIController["params"]>) {
    super(owner, given);
    this.listed = this.params.actions.flatMap((definition) => this.add(definition) ?? []);
  }

  /** Runs one action, whatever its considerations, until `release`. False if there is none by that name. */
  force(action: string | Definition<typeof Action>): boolean {
    const { children } = this.life;
    const life =
      typeof action === "string"
        ? children.find(({ name }) => name === action)
        : (children.find(({ behavior }) => sameValue(behavior.definition, action)) ??
          this.add(action));
    if (life === undefined || life === null) return false;
    this.state.forced = life;
    this.state.chooseAt = 0;
    return true;
  }

  release(): void {
    this.state.forced = null;
    this.state.chooseAt = 0;
  }

  override start(): void {
    this.state.chooseAt = 0;
  }

  override tick(): Status {
    const { mob, state, params } = this;
    let current = this.runningChild;
    if (current !== null && !current.isEnabled(current.held, mob.blockedChannels)) {
      current.stop("disabled");
      state.chooseAt = 0;
    }
    if (mob.clock.reached(state.chooseAt)) {
      state.chooseAt = mob.now + params.interval;
      if (state.forced === null) this.choose();
      else this.obey(state.forced);
    }
    current = this.runningChild;
    const status = current?.tick() ?? Status.Running;
    if (status !== Status.Running) state.chooseAt = 0;
    if (status === Status.Failure && current !== null)
      state.retryAt[current.id] = mob.now + params.retryDelay;
    return Status.Running;
  }

  override isInterruptible(): boolean {
    return this.runningChild?.isInterruptible() ?? true;
  }

  private get runningChild(): Lifecycle | null {
    const { children } = this.life;
    for (let i = 0; i < children.length; i++) if (children[i].running) return children[i];
    return null;
  }

  private add(definition: Definition<typeof Action>): Lifecycle | null {
    const action = instantiate(definition, this.mob);
    return action && this.adopt(action);
  }

  private choose(): void {
    if (!this.isInterruptible()) return;
    let winner: Lifecycle | null = null;
    for (let i = 0; i < this.listed.length; i++) {
      const life = this.listed[i];
      if (winner !== null) life.passOver("{0} comes first", winner.name);
      else if (life.running ? life.mayContinue() : this.isAvailable(life) && life.mayStart())
        winner = life;
      else life.stop("cannot_continue");
    }
    this.switchTo(winner, "it is the first that passes");
  }

  private obey(forced: Lifecycle): void {
    for (const life of this.life.children) {
      if (life !== forced) life.passOver("the game forced {0}", forced.name);
    }
    if (forced.running && !forced.mayContinue(false)) forced.stop("cannot_continue");
    const runs = forced.running || (this.isAvailable(forced) && forced.mayStart(false));
    this.switchTo(runs ? forced : null, "the game forced it");
  }

  private switchTo(winner: Lifecycle | null, why: string): void {
    const current = this.runningChild;
    if (current === winner) return;
    current?.stop("interrupted");
    winner?.start(why);
  }

  private isAvailable(life: Lifecycle): boolean {
    const { clock, blockedChannels } = this.mob;
    if (!life.isEnabled(life.channels, blockedChannels)) return false;
    return (
      life.stopReason !== "failed" ||
      clock.reached(this.state.retryAt[life.id] ?? 0) ||
      life.passOver("it failed a moment ago")
    );
  }
}

/** The outermost controller among some behaviours and all that they hold. */
export function findController(lives: readonly Lifecycle[]): AIController | null {
  if (lives.length === 0) return null;
  for (const { behavior } of lives) if (behavior instanceof AIController) return behavior;
  return findController(lives.flatMap(({ children }) => children));
}
