/** The build writes a script file for each. */
export const SLOPE_SCRIPTS: readonly string[] = ["SlopeInspector", "SlopeNote"];
