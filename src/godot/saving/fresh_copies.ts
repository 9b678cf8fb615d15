import { variantDriver, type Description, type ObjectId } from "../binding/variant_driver";
import { isEditable } from "./value_writer";

/** New copies of a file's resources, by path. */
export function readAfresh(file: string): Map<string, ObjectId> {
  const driver = variantDriver();
  const main = driver.load(file, true);
  const twins = new Map(main === null ? [] : [[file, main]]);
  for (const id of twins.values()) {
    for (const inner of driver.resourcesIn(id)) {
      const description = driver.describe(inner) as Description;
      const path = description.file;
      if (isEditable(description) && path.startsWith(`${file}::`) && !twins.has(path))
        twins.set(path, inner);
    }
  }
  return twins;
}
