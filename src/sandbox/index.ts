export { SceneError } from "./format/parse";
export { Sandbox, type SandboxOptions } from "./sandbox";
