import { Action, ConditionTask, define, Status, task, text } from "../../src/core";

/** What the leaves below consult and record. Each test starts a new one. */
export const script = { calls: [], answers: {} };

export function startScript(answers = {}) {
  return Object.assign(script, { calls: [], answers });
}

const STATUSES = { R: Status.Running, S: Status.Success, F: Status.Failure };

/** Its ticks give the letters of `plays` in turn, from the first at each start. The last one repeats. */
class Leaf extends Action.with({ plays: text("R", { help: "" }) }) {
  state = { ticks: 0 };

  start() {
    this.state.ticks = 0;
    script.calls.push(`${this.life.name} start`);
  }

  tick() {
    const { plays } = this.params;
    script.calls.push(`${this.life.name} tick`);
    return STATUSES[plays[Math.min(this.state.ticks++, plays.length - 1)]];
  }

  stop(reason) {
    script.calls.push(`${this.life.name} ${reason}`);
  }
}

class Flag extends ConditionTask {
  test() {
    return script.answers[this.life.name] === true;
  }
}

export const leaf = (name, plays = "R") => define(Leaf, { plays }, name);
/** A condition that gives `script.answers[name]`. */
export const flag = (name) => task(Flag, {}, [], name);

/** The decorators, but for TreeRoot and Subtree, which only pass on what their child gives. */
export const DECORATORS = [
  "Inverter",
  "Repeater",
  "ReturnSuccess",
  "ReturnFailure",
  "UntilSuccess",
  "UntilFailure",
  "Cooldown",
  "TimeLimit",
];
