/** The build writes a script file for each. */
export const INSPECTOR_SCRIPTS: readonly string[] = [
  "EditWatcher",
  "InspectorPlugin",
  "CurvePlot",
  "ProblemList",
  "RangeGizmos",
];
