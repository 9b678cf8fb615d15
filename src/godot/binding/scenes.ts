import { PackedScene, ResourceLoader } from "godot";

// V8 collects a resource in two passes, and the binding is upset if the cache hands it out between them.
// So a scene is either held for good or, if it may be a whole level, never put in the cache.
const held = new Map<string, PackedScene>();

/** For a scene that is used again and again. Null if there is none at the path. */
export function loadScene(path: string): PackedScene | null {
  const scene = exists(path) ? ResourceLoader.load(path) : null;
  if (!(scene instanceof PackedScene)) return null;
  held.set(path, scene);
  return scene;
}

export function loadSceneAfresh(path: string): PackedScene | null {
  const scene = exists(path)
    ? ResourceLoader.load(path, "", ResourceLoader.CacheMode.CACHE_MODE_IGNORE)
    : null;
  return scene instanceof PackedScene ? scene : null;
}

function exists(path: string): boolean {
  return path !== "" && ResourceLoader.exists(path);
}
