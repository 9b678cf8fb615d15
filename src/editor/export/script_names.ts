/** The build writes a script file for it. */
export const EXPORT_SCRIPT = "ExportPlugin";
