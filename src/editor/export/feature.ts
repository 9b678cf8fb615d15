import { loadEditorScript, type Feature } from "../feature";
import { ExportPlugin } from "./export_plugin";
import { EXPORT_SCRIPT } from "./script_names";

export const gameExport: Feature = {
  scripts: { [EXPORT_SCRIPT]: ExportPlugin },
  install(plugin) {
    const exporter = loadEditorScript(EXPORT_SCRIPT).call("new") as ExportPlugin;
    plugin.add_export_plugin(exporter);
    return () => plugin.remove_export_plugin(exporter);
  },
};
