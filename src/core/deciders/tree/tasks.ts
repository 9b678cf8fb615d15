// Each task listed here becomes a node.
export {
  Cooldown,
  Inverter,
  Repeater,
  ReturnFailure,
  ReturnSuccess,
  Subtree,
  TimeLimit,
  TreeRoot,
  UntilFailure,
  UntilSuccess,
} from "./decorators";
export { CallMethod, CheckConsideration, RandomProbability, RunAction, Wait } from "./leaves";
export { Parallel, ParallelComplete, ParallelSelector } from "./parallels";
export { RandomSelector, RandomSequence, Selector, Sequence } from "./sequences";
export { CompareVariable, ResetVariable, SetVariable } from "./variable_tasks";
