import { ProjectSettings } from "godot";

const UNSET = "";

/** A project setting as the running build's feature tags override it. Undefined if there is none. */
export function readSetting(name: string): unknown {
  return ProjectSettings.has_setting(name)
    ? ProjectSettings.get_setting_with_override(name)
    : undefined;
}

/** For one of Mobmind's own. At its default it is not in project.godot, though an override of it may be. */
export function readOwnSetting(name: string): unknown {
  if (ProjectSettings.has_setting(name)) return readSetting(name);
  // The engine warns if it finds neither the setting nor an override.
  ProjectSettings.set_setting(name, UNSET);
  const value = readSetting(name);
  ProjectSettings.set_setting(name, null);
  return value === UNSET ? undefined : value;
}
