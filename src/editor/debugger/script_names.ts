export const PLUGIN_SCRIPT = "DebuggerPlugin";

/** The build writes a script file for each. */
export const DEBUGGER_SCRIPTS: readonly string[] = [PLUGIN_SCRIPT];
