import { PackedStringArray } from "godot";
import { classNameIn, PREFIXED_SETTING } from "../upgrade/class_names";
import { isUsable } from "./binding/camel_case";
import { readSetting } from "./binding/settings";
import { listOf } from "./binding/values";

/** The classes of Mobmind's that have a prefix in this project. */
export function prefixedClasses(): string[] {
  const names = isUsable && readSetting(PREFIXED_SETTING);
  return names instanceof PackedStringArray ? listOf(names) : [];
}

export function projectClassName(usual: string): string {
  return classNameIn(prefixedClasses(), usual);
}
