import { Callable, GArray, push_error, Resource, ResourceLoader } from "godot";
import { storedEntries } from "./stored_values";
import { listOf } from "./values";

// A user's TypeScript resource that is loaded on a thread gets a stand-in for its script. When JS first sees it, the
// binding drops the stand-in with all its values. They are fetched back from the resource's file.

/** Always true, and so never saved. A stand-in lacks it, so a copy of one is given false. */
export const INTACT_PROPERTY = "_mobmind_intact";

const SIGNAL = "script_changed";
const ONE_SHOT = 4;

const suspects = new WeakSet<Resource>();
/** While a file is being read again, the resources that have been made. */
let made: Set<Resource> | null = null;
let hasReportedCopy = false;

/**
 * For a resource's constructor. In a load on the main thread the signal follows, and takes the
 * connection away. It does not when a stand-in is replaced, so a connection that stays marks a loss.
 */
export function watchForLoss(resource: Resource): void {
  // Among those with no path is one that the binding makes to learn the defaults, and frees at once.
  if (resource.resource_path === "") return;
  made?.add(resource);
  resource.connect(SIGNAL, markOf(resource), ONE_SHOT);
  suspects.add(resource);
}

/** Mends the other resources of its file too, so that the file is read again only once. */
export function recoverIfLost(resource: Resource): void {
  if (!takeMark(resource)) return;
  const path = resource.resource_path;
  const file = path.split("::")[0];
  const twins = readAgain(file);
  const originalOf = <Value>(twin: Value): Value | Resource => {
    if (!(twin instanceof Resource) || !isFrom(twin, file)) return twin;
    if (twin.resource_path === path) return resource;
    return ResourceLoader.get_cached_ref(twin.resource_path) ?? twin;
  };
  // A twin whose original is gone takes its place, and has to share what the original shared.
  const pairs = twins
    .map((twin) => [twin, originalOf(twin)])
    .filter(([twin, original]) => original === resource || original === twin || takeMark(original));
  for (const [twin, original] of pairs) {
    for (const [property, value] of storedEntries(twin)) {
      if (value instanceof GArray)
        listOf<unknown>(value).forEach((item, index) => value.set(index, originalOf(item)));
      original.set(property, originalOf(value));
    }
    // A stand-in takes whatever the file lists after the script, even what is the engine's own.
    original.resource_name ||= twin.resource_name;
    for (const name of listOf(twin.call("get_meta_list") as GArray<string>))
      if (original.call("has_meta", name) === false) original.set_meta(name, twin.get_meta(name));
  }
  if (!pairs.some(([, original]) => original === resource)) {
    push_error(
      `${path}: it was loaded on a thread, where GodotJS loses its values, and ${file} no longer holds them. Load it with load().`,
    );
  }
}

/** A stand-in has only the values that were saved. Its copy gets 0, false or "<null>" for each of the rest. */
export function repairCopy(copy: Resource): void {
  for (const [property, value] of storedEntries(copy))
    if (!value || value === "<null>") Reflect.set(copy, property, null);
  if (hasReportedCopy) return;
  hasReportedCopy = true;
  push_error(
    `${copy.resource_name || copy.get_script()?.resource_path}: a resource that was loaded on a thread was copied before any mob had used it, ` +
      "so what was saved in it as 0, off or empty has gone back to its default. Turn off its Local to Scene, or load its file with load() first.",
  );
}

/** Any method of the engine's that changes nothing will do. */
function markOf(resource: Resource): Callable {
  return new Callable(resource, "get_instance_id");
}

function takeMark(resource: Resource): boolean {
  if (!suspects.delete(resource)) return false;
  const mark = markOf(resource);
  if (resource.call("is_connected", SIGNAL, mark) !== true) return false;
  resource.call("disconnect", SIGNAL, mark);
  return true;
}

/** Fresh twins of the file's main resource and its TypeScript ones. What the game has loaded is left as it is. */
function readAgain(file: string): Resource[] {
  const outer = made;
  const twins = (made = new Set<Resource>());
  try {
    if (ResourceLoader.exists(file))
      twins.add(ResourceLoader.load(file, "", ResourceLoader.CacheMode.CACHE_MODE_IGNORE));
  } finally {
    made = outer;
  }
  return [...twins].filter((twin) => twin && isFrom(twin, file));
}

function isFrom({ resource_path }: Resource, file: string): boolean {
  return resource_path === file || resource_path.startsWith(`${file}::`);
}
